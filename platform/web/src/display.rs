//! Draws frames on the canvas, and decides which images the GPU holds.

use crate::content::Content;
use crate::webgl::WebGl;
use miniflow_core::Error;
use miniflow_core::frame::Frame;
use miniflow_core::level::{Image, Level};
use miniflow_core::text::Fonts;
use miniflow_plan::{Output, Planner};
use std::sync::{Arc, Weak};
use std::time::Duration;

/// A sprite that has been drawn this lately, such as the player's, comes along to a new level.
const KEPT_FOR: Duration = Duration::from_secs(1);

pub(crate) struct Display {
    backend: WebGl,
    planner: Planner,
    fonts: Weak<Fonts>,
    /// The level whose first picture was whole; `None` before the first frame.
    level: Option<Weak<Level>>,
    /// Images that show as the placeholder until their download succeeds.
    failed: Vec<Image>,
}

fn output(size: [u32; 2]) -> Output {
    Output { size, is_opaque: true, is_bottom_up: true }
}

impl Display {
    pub fn open(budget: Option<u64>) -> Result<Self, Error> {
        let (backend, limits) = WebGl::open()?;
        let planner = Planner::new(budget, limits);
        Ok(Self { backend, planner, fonts: Weak::new(), level: None, failed: Vec::new() })
    }

    /// Says whether it drew. It does not while images of a level's first picture are on their way,
    /// or any at all if it `must_be_whole`.
    pub fn draw(
        &mut self,
        content: &Content,
        frame: &Frame,
        share: f32,
        size: [u32; 2],
        must_be_whole: bool,
    ) -> Result<bool, Error> {
        if self.fonts.as_ptr() != Arc::as_ptr(&frame.fonts) {
            self.fonts = Arc::downgrade(&frame.fonts);
            self.planner.set_rasterizer(miniflow_media::fonts::rasterizer(frame.fonts.clone()));
        }
        for image in self.failed.extract_if(.., |image| content.is_whole(&image.path)) {
            self.planner.free(&image);
        }
        let level = frame.level.as_ref().map(Arc::downgrade).unwrap_or_default();
        if !self.level.as_ref().is_some_and(|last| last.ptr_eq(&level)) || must_be_whole {
            let needed = self.planner.needs(&mut self.backend, frame, share, output(size))?;
            self.planner.retain(&self.backend, |image, idle| {
                idle < KEPT_FOR || frame.level.iter().any(|level| level.images.contains(image))
            });
            if !self.upload(content, needed)? {
                return Ok(false);
            }
            self.level = Some(level);
        }
        self.planner.draw(&mut self.backend, frame, share, output(size))?;
        let wanted = self.planner.wanted();
        if !wanted.is_empty() && self.upload(content, wanted)? {
            self.planner.draw(&mut self.backend, frame, share, output(size))?;
        }
        Ok(true)
    }

    /// Says whether all were there.
    fn upload(&mut self, content: &Content, images: Vec<Image>) -> Result<bool, Error> {
        if !miniflow_runner::READS_CONTENT {
            return Ok(true);
        }
        let mut are_all_there = true;
        for image in images {
            if content.awaits(&image.path) {
                are_all_there = false;
                continue;
            }
            match miniflow_media::image::load(content, &image) {
                Ok(pixels) => self.planner.upload(&mut self.backend, &image, &pixels)?,
                Err(error) => {
                    log::warn!("{error}");
                    self.planner.mark_missing(&image);
                    self.failed.extend((!content.is_whole(&image.path)).then_some(image));
                }
            }
        }
        Ok(are_all_there)
    }
}
