use crate::game::{Crypt, World};
use crate::maps::*;
use miniflow_core::frame::Frame;
use miniflow_core::sprite::Sprites;
use miniflow_core::{Content, Reload, Setup, Vec2};
use std::sync::Arc;

#[test]
fn a_map_is_entered_anew_around_the_player_unless_it_is_broken() {
    let mut world = enter(&room(&[]));
    run(&mut world, "+right; wait 10; set :kills 2");
    let before = world.hash();
    let with =
        |path, class| Reload::Level(read(path, &room(&[&object(1, class, "box", [0; 4], "{}")])));
    assert_eq!(world.reload(Reload::Level(read(PATH, &room(&[])))), Ok(false));
    assert_eq!(world.reload(with("levels/b.tmj", "Chest")), Ok(false));
    assert!(world.reload(with(PATH, "Cest")).is_err());
    assert_eq!(world.hash(), before);
    assert_eq!(world.reload(with(PATH, "Chest")), Ok(true));
    run(
        &mut world,
        "expect player.x eq 28; expect box.gold eq 5; expect :kills eq 2; wait 1; expect player.x eq 30",
    );
}

#[test]
fn entities_keep_their_sprites_by_name() {
    let content = |mut sprites: Sprites, sides: &[(&str, u32)]| {
        sides.iter().for_each(|(name, side)| sprites.add_image(name, name, [*side; 2]).unwrap());
        let mut content = Content::default();
        content.sprites = sprites.into();
        Arc::new(content)
    };
    let mut setup = Setup::default();
    setup.content = content(Sprites::default(), &[("rat", 8)]);
    let mut world = World::new(Crypt::default(), setup);
    world.with(|cx| {
        let rat = cx.spawn_with((), Vec2::ZERO);
        cx.show(rat, "rat");
    });
    let again = content(world.content().sprites.without_names(), &[("bat", 4), ("rat", 12)]);
    world.reload(Reload::Content(again)).unwrap();
    let mut frame = Frame::default();
    world.draw(&mut frame);
    assert_eq!(
        frame.sprites.size(frame.entities().next().unwrap().picture().unwrap()),
        Vec2::splat(12.0)
    );
}
