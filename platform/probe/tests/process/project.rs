//! A game's folder, and headless runs in it.

use miniflow_platform::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub const RED: [u8; 3] = [200, 30, 30];
pub const GREEN: [u8; 3] = [30, 200, 30];

/// A folder with `levels/red.tmj` and `levels/green.tmj`.
pub struct Project(TempDir);

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        project.add_level("red", 16, RED);
        project.add_level("green", 16, GREEN);
        project
    }

    pub fn path(&self, inside: &str) -> PathBuf {
        self.0.path().join(inside)
    }

    pub fn argument(&self, inside: &str) -> String {
        self.path(inside).to_str().unwrap().into()
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn add_image(&self, path: &str, side: u32, color: [u8; 3]) {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, side, side);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(&color[..]);
        encoder.write_header().unwrap().write_image_data(&vec![0; (side * side) as usize]).unwrap();
        self.write(path, file);
    }

    /// 320 × 320 pixels of one color from an image of its own, with the player in the middle.
    pub fn add_level(&self, name: &str, image_side: u32, color: [u8; 3]) {
        self.add_image(&format!("levels/{name}.png"), image_side, color);
        let (cells, columns) = ([1; 400], image_side / 16);
        let map = format!(
            r#"{{"orientation": "orthogonal", "width": 20, "height": 20, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{{"firstgid": 1, "name": "floor", "image": "{name}.png", "columns": {columns},
                "tilewidth": 16, "tileheight": 16, "imagewidth": {image_side}, "imageheight": {image_side}}}],
            "layers": [{{"type": "tilelayer", "name": "floor", "width": 20, "height": 20, "data": {cells:?}}},
                {{"type": "objectgroup", "name": "things",
                "objects": [{{"id": 1, "type": "Player", "point": true, "x": 160, "y": 160}}]}}]}}"#
        );
        self.write(&format!("levels/{name}.tmj"), map);
    }

    /// The game, in this folder and with no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(crate::PROBE);
        command.current_dir(self.path("")).args(arguments.split_whitespace());
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("SDL_VIDEODRIVER", "offscreen");
        command.env("XDG_CONFIG_HOME", self.path("config")).env("MINIFLOW_VALIDATE", "1");
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs a script headless on the red level.
    pub fn script(&self, text: &str, arguments: &str) -> Outcome {
        self.write("test.cfg", text);
        self.run(&format!(
            "--headless --data . --level levels/red.tmj --exec test.cfg --state - {arguments}"
        ))
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// The state that a run printed as it ended well.
    #[track_caller]
    pub fn state(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.stderr);
        json::parse(&self.stdout).unwrap()
    }

    /// Checks that it ended with this status and one error, which contains `message`.
    #[track_caller]
    pub fn fails(&self, status: i32, message: &str) {
        let errors: Vec<_> =
            self.stderr.lines().filter(|line| line.starts_with("error: ")).collect();
        assert!(
            matches!(errors[..], [only] if only.contains(message)),
            "wanted {message:?} in {}",
            self.stderr
        );
        assert_eq!(self.status, status, "{}", self.stderr);
    }
}

/// The size of a PNG file, and its color at a point given as shares of that size.
pub fn look_at(path: &Path, point: [f32; 2]) -> ([u32; 2], [u8; 3]) {
    let file = std::io::Cursor::new(fs::read(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    let [x, y] =
        [point[0] * info.width as f32, point[1] * info.height as f32].map(|at| at as usize);
    let pixel = &pixels[y * info.line_size + x * info.color_type.samples()..];
    ([info.width, info.height], *pixel.first_chunk().unwrap())
}
