//! A sprite that you steer with the arrow keys, and a sound on Space.
use macroquad::audio::{load_sound, play_sound_once};
use macroquad::prelude::*;

#[macroquad::main("Game")]
async fn main() -> Result<(), macroquad::Error> {
    let sprite = load_texture("../../platform/project/template/assets/sprites/player.png").await?;
    let sound = load_sound("../../platform/project/template/assets/sounds/hit.wav").await?;
    let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
    let mut position = vec2(160.0, 100.0);
    loop {
        let direction = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        position += direction * 80.0 * get_frame_time();
        if is_key_pressed(KeyCode::Space) {
            play_sound_once(&sound);
        }
        draw_texture(&sprite, position.x, position.y, WHITE);
        next_frame().await;
    }
}
