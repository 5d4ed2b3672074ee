//! A square that you steer with the arrow keys.
use bevy::prelude::*;

fn start(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Text2d::new("Hello, Bevy!"), Transform::from_xyz(0.0, 200.0, 0.0)));
    commands.spawn(Sprite::from_color(Color::srgb(1.0, 0.8, 0.2), Vec2::splat(64.0)));
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut squares: Query<&mut Transform, With<Sprite>>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let x = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let y = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    for mut square in &mut squares {
        square.translation += Vec3::new(x, y, 0.0) * 600.0 * time.delta_secs();
    }
}

fn main() {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, start)
        .add_systems(Update, steer)
        .run();
}
