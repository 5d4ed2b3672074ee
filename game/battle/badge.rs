//! The bar and the icons by a fighter, and what each icon means.
//!
//! What holds of a fighter is under its feet, where no number goes. What it is about to do is over
//! its head, but only while the player chooses, when there are no numbers.

use super::view::FighterView;
use crate::Brush;
use crate::combat::{Fight, Fighter, WREN};
use crate::progress::global;
use crate::tables::{Element, Status, Tables};
use crate::ui::theme::palette;
use miniflow_core::Variables;
use miniflow_core::frame::Instance;
use miniflow_core::prelude::*;

/// Pixels between the middles of two icons, and across the widest row under a fighter.
const ICON_STEP: f32 = 17.0;
const ROW_WIDTH: f32 = 34.0;
const BAR_SIZE: Vec2 = Vec2::new(30.0, 4.0);
/// Behind the fighters, and in front of the backdrop.
const GROUND_Z: i16 = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Badge {
    /// Its next move is aimed.
    Aiming,
    /// Its next move is a heavy one.
    WindingUp,
    /// Its next move freezes Wren's.
    Watching,
    /// With how deeply.
    Asleep(usize),
    /// One of Wren's moves is frozen.
    Frozen,
    Status(Status),
    /// It takes cover behind its friends.
    Hidden,
}

impl Badge {
    /// Those that matter most to the next choice come first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let awake = Status::ALL.into_iter().filter(|it| *it != Status::Asleep);
        [Self::Aiming, Self::WindingUp, Self::Watching]
            .into_iter()
            .chain((0..3).map(Self::Asleep))
            .chain([Self::Frozen])
            .chain(awake.map(Self::Status))
            .chain([Self::Hidden])
    }

    pub fn is_on(self, who: usize, fight: &Fight, tables: &Tables) -> bool {
        let fighter = &fight.fighters[who];
        let next = fighter.next_move(tables);
        match self {
            Self::Aiming => next.is_some_and(|it| it.action.aimed),
            Self::WindingUp => next.is_some_and(|it| it.heavy && !it.action.aimed),
            Self::Watching => next.is_some_and(|it| it.action.freezes > 0),
            Self::Asleep(depth) => fighter.sleep_depth() == Some(depth),
            Self::Frozen => who == WREN && fight.has_frozen_moves(),
            Self::Status(status) => fighter.is(status),
            Self::Hidden => fight.is_hidden(who, tables),
        }
    }

    fn is_intent(self) -> bool {
        matches!(self, Self::Aiming | Self::WindingUp | Self::Watching)
    }

    /// Its picture, and the key of what it means.
    pub fn icon_and_label(self) -> (&'static str, &'static str) {
        match self {
            Self::Aiming => ("icons:aiming", "badge.aiming"),
            Self::WindingUp => ("icons:warning", "badge.winding"),
            Self::Watching => ("icons:watching", "badge.watching"),
            Self::Asleep(0) => ("icons:dozing", "badge.dozing"),
            Self::Asleep(1) => ("icons:asleep", "badge.asleep"),
            Self::Asleep(_) => ("icons:deep_sleep", "badge.deep_sleep"),
            Self::Frozen => ("icons:frozen", "badge.frozen"),
            Self::Status(status) => (status.label().1, status.meaning()),
            Self::Hidden => ("icons:crew", "badge.hidden"),
        }
    }
}

/// A foe's weakness, if Wren has found it.
pub fn known_weakness(foe: &Fighter, globals: &Variables, tables: &Tables) -> Option<Element> {
    foe.enemy(tables)?.weakness.filter(|_| globals.is_on(&global("weakness", &foe.kind)))
}

pub fn draw(view: &FighterView, who: usize, fight: &Fight, is_choosing: bool, brush: &mut Brush) {
    let (tables, fighter, stance) = (brush.world.catalog(), &fight.fighters[who], view.stance());
    let feet = view.home + stance.offset;
    if stance.lift > 0.0 {
        let shadow = Instance::ellipse(feet, Vec2::new(view.size.x + 4.0, 6.0));
        brush.frame.world(GROUND_Z).draw(shadow.with_tint(palette::INK.with_alpha(0.3)));
    }
    if view.is_gone || stance.offset.length() > 8.0 || fight.outcome().is_some() && who == WREN {
        return;
    }
    if fighter.enemy(tables).is_some_and(|it| !it.boss) {
        let bar = Bounds::from_center(view.home + Vec2::DOWN * 5.0, BAR_SIZE);
        let (inside, share) = (bar.grow(-1.0), view.health as f32 / fighter.full_health as f32);
        let filled = Vec2::new(math::ceil(inside.size().x * share), inside.size().y);
        let mut canvas = brush.frame.world(GROUND_Z);
        canvas.rect(bar, palette::INK);
        canvas.rect(Bounds::from_corner(inside.min, filled), palette::ORANGE);
    }
    let badges = Badge::all().filter(|it| it.is_on(who, fight, tables));
    let icon = |badge: Badge| badge.icon_and_label().0;
    let states = badges.clone().filter(|it| !it.is_intent()).map(icon);
    draw_row(states, view.home + Vec2::DOWN * 16.0, palette::NAVY, brush);
    if is_choosing {
        let bob = math::round(math::sin(brush.world.time().seconds() * 6.0));
        let over = view.home + Vec2::UP * (view.size.y + 16.0 + bob);
        draw_row(badges.filter(|it| it.is_intent()).map(icon), over, palette::WHITE, brush);
    }
    if let Some(element) =
        known_weakness(fighter, brush.world.globals(), tables).filter(|_| is_choosing)
    {
        let beside = view.home + Vec2::new(view.size.x / 2.0 + 15.0, 0.0);
        draw_row([element.icon()].into_iter(), beside, palette::BROWN, brush);
    }
}

fn draw_row<'a>(
    icons: impl Iterator<Item = &'a str> + Clone,
    middle: Vec2,
    ground: Color,
    brush: &mut Brush,
) {
    let gaps = icons.clone().count().saturating_sub(1) as f32;
    let step = ICON_STEP.min(math::floor(ROW_WIDTH / gaps.max(1.0)));
    for (index, icon) in icons.enumerate() {
        let at = (middle + Vec2::RIGHT * step * (index as f32 - gaps / 2.0)).round();
        let (picture, mut canvas) = (brush.picture(icon), brush.frame.world(0));
        // On its own an icon passes for part of the scenery.
        for (size, color) in
            [((18.0, 16.0), palette::INK), ((16.0, 18.0), palette::INK), ((16.0, 16.0), ground)]
        {
            canvas.rect(Bounds::from_center(at, Vec2::new(size.0, size.1)), color);
        }
        canvas.sprite(picture, at);
    }
}
