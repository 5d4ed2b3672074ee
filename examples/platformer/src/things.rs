//! Gems, lanterns, lifts and bursts of particles.

use crate::player::{HEARTS, Player};
use crate::{Cx, GOLD, Wick, stage};
use miniflow_platform::{frame::Emitter, prelude::*};

/// Its color, and the second at which it began.
#[derive(Clone, Default, Data)]
pub struct Burst(Color, f32);

pub fn burst(cx: &mut Cx, at: Vec2, color: Color, sound: &str) {
    let me = cx.spawn(Burst(color, cx.time.seconds()), at);
    cx.start(me, Sequence::new().wait(0.5).destroy());
    cx.play_at(sound, at);
}

impl Class for Burst {
    fn draw(&self, me: Seen, brush: &mut Brush<Wick>) {
        let bits = Emitter::BURST.count(14).life(0.45).speed([40.0, 170.0]).drag(5.0);
        let (at, age) = (me.position(), brush.world.time().seconds() - self.1 + 0.04);
        brush.at_z(40).particles(&bits.size([3.0, 0.5]).color([self.0; 2]), at, at.x as u32, age);
    }
}

#[derive(Clone, Default, Data)]
pub struct Gem;

impl Gem {
    pub fn scatter(cx: &mut Cx, at: Vec2, count: u32) {
        for _ in 0..count {
            let gem = cx.spawn(Self, at);
            gem.set_body(Body::circle(4.0).gravity_scale(0.6).bounciness(0.5).friction(0.6));
            gem.set_velocity(Vec2::UP.rotate(cx.rng.range(-0.6..0.6)) * cx.rng.range(90.0..170.0));
        }
    }
}

impl Class for Gem {
    const BODY: Body = Body::circle(7.0).fixed();
    const LOOK: Look = Look::sprite("gem");
    const SAVED: bool = true;
}

impl Touches<Gem> for Player {
    fn enter(&mut self, _: Me, _: &mut Gem, it: Me, cx: &mut Cx) {
        it.destroy();
        cx.state.gems += 1;
        // The pitch rises to the tenth, which heals.
        cx.play(Sound::effect("gem").pitch(1.0 + ((cx.state.gems - 1) % 10) as f32 / 9.0));
        self.hearts = HEARTS.min(self.hearts + i32::from(cx.state.gems.is_multiple_of(10)));
    }
}

/// A checkpoint that heals. The last one to be lit ends the stage.
#[derive(Clone, Default, Data)]
pub struct Lantern {
    pub lit: bool,
}

impl Class for Lantern {
    const BODY: Body = Body::rect(16.0, 32.0).fixed();
    const LOOK: Look = Look::sprite("lantern:dark").z(80);
    const SAVED: bool = true;

    fn think(&mut self, me: Me, cx: &mut Cx) {
        cx.show(me, if self.lit { "lantern:lit" } else { "lantern:dark" });
    }
}

impl Touches<Lantern> for Player {
    fn enter(&mut self, _: Me, lantern: &mut Lantern, it: Me, cx: &mut Cx) {
        cx.state.checkpoint = Some(it.position());
        if !lantern.lit {
            (lantern.lit, self.hearts) = (true, HEARTS);
            burst(cx, it.position() + Vec2::UP * 8.0, GOLD, "light");
            if cx.all::<Lantern>().filter_map(|it| cx.get::<Lantern>(it)).all(|it| it.lit) {
                stage(cx, cx.state.stage + 1);
            }
        }
    }
}

/// Goes so many pixels across and down, and back.
#[derive(Clone, Default, Data)]
pub struct Lift {
    pub across: f32,
    pub down: f32,
}

impl Class for Lift {
    const BODY: Body = Body::rect(32.0, 8.0).kinematic().one_way();
    const LOOK: Look = Look::sprite("lift");

    fn create(&mut self, me: Me, cx: &mut Cx) {
        let way = Vec2::new(self.across, self.down);
        let leg = |way: Vec2| Tween::move_by(way, way.length() / 45.0).ease(Ease::InOut);
        cx.start(me, Sequence::new().tween(leg(way)).tween(leg(-way)).forever());
    }
}

impl Touches<Lift> for Player {
    const RESPONSE: Response = Response::Block;
}
