//! A real window through resizing, minimising and the failures that a software driver never gives.

use crate::swapchain::MAX_FAILURES;
use crate::{Options, Renderer};
use ash::vk;
use miniflow_core::{Color, Vec2, frame::Frame};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use std::{env, process::Command, thread, time::Duration};

const INSIDE_XVFB: &str = "MINIFLOW_TEST_HAS_XVFB";

#[test]
fn a_window_survives_resizing_minimising_and_stale_swapchains() {
    // A process cannot safely change its own DISPLAY, so the test runs itself again.
    if env::var_os(INSIDE_XVFB).is_none() {
        let mut again = Command::new("xvfb-run");
        again.args(["-a", "-s", "-screen 0 800x600x24"]).arg(env::current_exe().unwrap());
        again.args(["--exact", thread::current().name().unwrap()]);
        let output = again.env(INSIDE_XVFB, "1").env("SDL_VIDEODRIVER", "x11").output();
        let output = output.expect("this test needs xvfb-run");
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(said.contains("ok. 1 passed"), "{said}{}", String::from_utf8_lossy(&output.stderr));
        return;
    }
    let video = sdl2::init().unwrap().video().unwrap();
    let mut window = video.window("test", 320, 180).resizable().build().unwrap();
    let (display, handle) =
        (window.display_handle().unwrap().as_raw(), window.window_handle().unwrap().as_raw());
    let options = Options { validate: true, ..Options::default() };
    // SAFETY: the window is declared first, so it is dropped last.
    let mut renderer = unsafe { Renderer::for_window(display, handle, options) }.unwrap();
    let mut frame = Frame::default();
    (frame.background, frame.ambient) = (Color::hex(0x204060), Color::hex(0x808080));
    frame.light(Vec2::ZERO, 50.0, Color::WHITE);
    frame.gui().circle(Vec2::splat(50.0), 20.0, Color::WHITE);
    let draw = |renderer: &mut Renderer, size| {
        thread::scope(|scope| scope.spawn(|| renderer.draw(&frame, 0.0, size)).join().unwrap())
    };

    for (size, vsync) in
        [([320, 180], true), ([700, 400], true), ([700, 400], false), ([90, 200], true)]
    {
        window.set_size(size[0], size[1]).unwrap();
        renderer.set_vsync(vsync);
        // More frames than images, so that each image's semaphore is used again.
        assert!((0..8).filter(|_| draw(&mut renderer, size).unwrap()).count() >= 7);
        // It holds an image through each of these, and through the next resize.
        for size in [size, size, [0, 0], size] {
            renderer.wait_for_display(size, Duration::ZERO).unwrap();
        }
        assert_eq!(draw(&mut renderer, [0, 0]), Ok(false));
        let middle = renderer.capture(&frame, 0.0, size).unwrap().get(size[0] / 2, size[1] / 2);
        assert_eq!(middle, Some(Color::hex(0x102030)));
    }

    let stale = Some(vk::Result::ERROR_OUT_OF_DATE_KHR);
    for (injected, shown) in [
        ([stale, None], false),
        ([Some(vk::Result::TIMEOUT), None], false),
        ([None, stale], false),
        ([None, Some(vk::Result::ERROR_FULL_SCREEN_EXCLUSIVE_MODE_LOST_EXT)], false),
        ([None, Some(vk::Result::SUBOPTIMAL_KHR)], true),
    ] {
        let before = renderer.backend.inject(injected);
        assert_eq!(draw(&mut renderer, [90, 200]), Ok(shown));
        assert_eq!(draw(&mut renderer, [90, 200]), Ok(true));
        let remade = renderer.backend.inject([None; 2]) != before;
        assert_eq!(remade, injected[0] != Some(vk::Result::TIMEOUT));
    }

    // Each failure is of a new swapchain, which a change of vsync calls for.
    for (failures, vsync) in [(MAX_FAILURES, false), (MAX_FAILURES + 1, true)] {
        renderer.set_vsync(vsync);
        for failure in 1..=failures {
            renderer.backend.inject([Some(vk::Result::ERROR_INITIALIZATION_FAILED), None]);
            let shown = draw(&mut renderer, [90, 200]).ok();
            assert_eq!(shown, (failure <= MAX_FAILURES).then_some(false));
        }
        assert_eq!(draw(&mut renderer, [90, 200]), Ok(true));
    }
    renderer.backend.inject([Some(vk::Result::ERROR_DEVICE_LOST), None]);
    assert!(draw(&mut renderer, [90, 200]).unwrap_err().message().contains("reset or removed"));
    renderer.finish().unwrap();
}
