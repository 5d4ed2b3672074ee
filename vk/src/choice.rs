//! The choices that depend on the device, as pure functions, so that they can be tested on the
//! capabilities of GPUs that are not at hand.

use ash::vk;

/// What matters about a device.
pub(crate) struct DeviceInfo {
    pub name: String,
    pub kind: vk::PhysicalDeviceType,
    pub has_present_wait: bool,
    pub extensions: Vec<String>,
    /// For each queue family, whether it draws and whether it presents to the window.
    pub families: Vec<(bool, bool)>,
    /// `None` when there is no window.
    pub formats: Option<Vec<vk::SurfaceFormatKHR>>,
}

/// Together they tell when a frame has reached the screen.
pub(crate) const PRESENT_WAIT: [&str; 2] = ["VK_KHR_present_id", "VK_KHR_present_wait"];
pub(crate) const SWAPCHAIN: &str = "VK_KHR_swapchain";

/// The queue family to use, or why the device is unsuitable.
fn check_device(candidate: &DeviceInfo) -> Result<u32, String> {
    let has = |name: &str| candidate.extensions.iter().any(|it| it == name);
    if !candidate.families.iter().any(|&(draws, _)| draws) {
        return Err("it cannot draw".into());
    }
    let usable =
        |&(draws, presents): &(bool, bool)| draws && (presents || candidate.formats.is_none());
    let family =
        candidate.families.iter().position(usable).ok_or("it cannot draw to this window")?;
    match &candidate.formats {
        Some(_) if !has(SWAPCHAIN) => Err(format!("it lacks {SWAPCHAIN}")),
        Some(formats) if surface_format(formats).is_none() => {
            Err("it offers this window no UNORM colour format".into())
        }
        _ => Ok(family as u32),
    }
}

/// Opens the best device that will open, given its index and queue family. `wanted` is the number of
/// one, or a part of its name. The error has a line for each, on why it was refused.
pub(crate) fn open_best<T>(
    candidates: &[DeviceInfo],
    wanted: Option<&str>,
    mut open: impl FnMut(usize, u32) -> Result<T, String>,
) -> Result<T, Vec<String>> {
    use vk::PhysicalDeviceType as Type;
    let kinds = [Type::DISCRETE_GPU, Type::INTEGRATED_GPU, Type::VIRTUAL_GPU, Type::OTHER];
    let mut ranked: Vec<_> = candidates.iter().enumerate().collect();
    let rank =
        |it: &DeviceInfo| kinds.iter().position(|&kind| kind == it.kind).unwrap_or(kinds.len());
    ranked.sort_unstable_by_key(|&(index, candidate)| (rank(candidate), index));
    let mut refusals = Vec::new();
    for (index, candidate) in ranked {
        // A longer number is a model's, such as 4090.
        let is_it = |wanted: &str| match wanted.parse::<usize>() {
            Ok(number @ ..10) => number == index,
            _ => candidate.name.to_lowercase().contains(&wanted.to_lowercase()),
        };
        let opened = match wanted.filter(|wanted| !is_it(wanted)) {
            Some(wanted) => Err(format!("it is not {wanted:?}")),
            None => check_device(candidate).and_then(|family| open(index, family)),
        };
        match opened {
            Ok(device) => {
                refusals.iter().for_each(|refusal| log::info!("passed over GPU {refusal}"));
                return Ok(device);
            }
            Err(why) => refusals.push(format!("{index}, {}: {why}", candidate.name)),
        }
    }
    Err(refusals)
}

/// Tiled and paint programs blend in gamma space, so an sRGB format, often the first, is wrong.
pub(crate) fn surface_format(offered: &[vk::SurfaceFormatKHR]) -> Option<vk::SurfaceFormatKHR> {
    use vk::Format as F;
    let wanted = [
        F::B8G8R8A8_UNORM,
        F::R8G8B8A8_UNORM,
        F::A8B8G8R8_UNORM_PACK32,
        F::A2R10G10B10_UNORM_PACK32,
        F::A2B10G10R10_UNORM_PACK32,
        F::R5G6B5_UNORM_PACK16,
    ];
    let color_space = vk::ColorSpaceKHR::SRGB_NONLINEAR;
    wanted
        .map(|format| vk::SurfaceFormatKHR { format, color_space })
        .into_iter()
        .find(|it| offered.contains(it))
}

pub(crate) fn present_mode(offered: &[vk::PresentModeKHR], vsync: bool) -> vk::PresentModeKHR {
    let unthrottled = [vk::PresentModeKHR::IMMEDIATE, vk::PresentModeKHR::MAILBOX];
    unthrottled
        .into_iter()
        .find(|mode| !vsync && offered.contains(mode))
        .unwrap_or(vk::PresentModeKHR::FIFO)
}

/// The swapchain's size for a window of `drawable` pixels. A minimised window has none.
pub(crate) fn extent(surface: &vk::SurfaceCapabilitiesKHR, drawable: [u32; 2]) -> Option<[u32; 2]> {
    let pair = |extent: vk::Extent2D| [extent.width, extent.height];
    let (least, most) = (pair(surface.min_image_extent), pair(surface.max_image_extent));
    let size = match pair(surface.current_extent) {
        // Wayland leaves the size to us.
        [u32::MAX, _] => [0, 1].map(|axis| drawable[axis].max(least[axis]).min(most[axis])),
        current => current,
    };
    (!size.contains(&0) && !drawable.contains(&0)).then_some(size)
}

/// As few as can be, since each one more lets a frame wait in the queue for another refresh.
pub(crate) fn image_count(surface: &vk::SurfaceCapabilitiesKHR) -> u32 {
    let unlimited = surface.max_image_count == 0;
    surface.min_image_count.max(2).min(if unlimited { u32::MAX } else { surface.max_image_count })
}

pub(crate) fn composite_alpha(surface: &vk::SurfaceCapabilitiesKHR) -> vk::CompositeAlphaFlagsKHR {
    // The lowest bit is OPAQUE. Any other will do, since a window's pixels are all opaque.
    let offered = surface.supported_composite_alpha.as_raw();
    vk::CompositeAlphaFlagsKHR::from_raw(offered & offered.wrapping_neg())
}

/// Leaves it to the system to turn the picture for a rotated display, where it can.
pub(crate) fn transform(surface: &vk::SurfaceCapabilitiesKHR) -> vk::SurfaceTransformFlagsKHR {
    let upright = vk::SurfaceTransformFlagsKHR::IDENTITY;
    if surface.supported_transforms.contains(upright) { upright } else { surface.current_transform }
}

/// How some memory is written and read.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MemoryUsage {
    GpuOnly,
    /// Written by the CPU and read in every frame.
    Streaming,
    /// Written by the CPU and copied once.
    Staging,
    Readback,
}

/// The memory types to try, best first. The best may be a small heap that is full.
pub(crate) fn memory_types(
    types: &[vk::MemoryType],
    allowed: u32,
    memory_usage: MemoryUsage,
) -> Vec<u32> {
    use vk::MemoryPropertyFlags as M;
    let mapped = M::HOST_VISIBLE | M::HOST_COHERENT;
    let (needed, best) = match memory_usage {
        MemoryUsage::GpuOnly => (M::empty(), M::DEVICE_LOCAL),
        MemoryUsage::Streaming => (mapped, mapped | M::DEVICE_LOCAL),
        MemoryUsage::Staging => (mapped, mapped),
        MemoryUsage::Readback => (mapped, mapped | M::HOST_CACHED),
    };
    // Other kinds, such as protected or lazily allocated memory, have rules of their own.
    let ordinary = mapped | M::DEVICE_LOCAL | M::HOST_CACHED;
    let flags = |index: u32| types[index as usize].property_flags;
    let usable = |&index: &u32| {
        allowed >> index & 1 == 1
            && flags(index).contains(needed)
            && ordinary.contains(flags(index))
    };
    let mut found: Vec<u32> = (0..types.len() as u32).filter(usable).collect();
    found.sort_by_key(|&index| (!flags(index).contains(best), flags(index).as_raw().count_ones()));
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use vk::{Format, PhysicalDeviceType as Type, PresentModeKHR as Mode};

    fn formats(list: &[Format]) -> Vec<vk::SurfaceFormatKHR> {
        list.iter().map(|&format| vk::SurfaceFormatKHR::default().format(format)).collect()
    }

    fn candidate(name: &str, kind: Type, families: &[(bool, bool)]) -> DeviceInfo {
        let formats = Some(formats(&[Format::B8G8R8A8_SRGB, Format::B8G8R8A8_UNORM]));
        let (name, extensions) = (name.into(), vec![SWAPCHAIN.into()]);
        DeviceInfo {
            name,
            kind,
            has_present_wait: false,
            extensions,
            families: families.into(),
            formats,
        }
    }

    #[test]
    fn the_best_device_that_reaches_the_window_is_taken() {
        let mut laptop = [
            candidate("software", Type::CPU, &[(true, true)]),
            candidate("integrated", Type::INTEGRATED_GPU, &[(false, true), (true, true)]),
            candidate("discrete", Type::DISCRETE_GPU, &[(true, false), (false, false)]),
        ];
        let open = |index, family| Ok((index, family));
        assert_eq!(open_best(&laptop, None, open), Ok((1, 1)));
        laptop.iter_mut().for_each(|candidate| candidate.formats = None);
        assert_eq!(open_best(&laptop, None, open), Ok((2, 0)));
        let only_software = |index, _| if index == 0 { Ok(index) } else { Err("lost".into()) };
        assert_eq!(open_best(&laptop, None, only_software), Ok(0));
        assert_eq!(open_best(&laptop, Some("INTEG"), open), Ok((1, 1)));
        assert_eq!(open_best(&laptop, Some("0"), open), Ok((0, 0)));
        assert_eq!(
            open_best(&laptop, Some("3"), open).unwrap_err()[0],
            "2, discrete: it is not \"3\""
        );
    }

    #[test]
    fn each_refusal_says_why() {
        let good = |name| candidate(name, Type::DISCRETE_GPU, &[(true, true)]);
        let candidates = [
            candidate("a", Type::OTHER, &[(false, false)]),
            candidate("b", Type::OTHER, &[(true, false)]),
            DeviceInfo { extensions: Vec::new(), ..good("c") },
            DeviceInfo { formats: Some(formats(&[Format::B8G8R8A8_SRGB])), ..good("d") },
            good("e"),
        ];
        let refusals = [
            "2, c: it lacks VK_KHR_swapchain",
            "3, d: it offers this window no UNORM colour format",
            "4, e: it will not open",
            "0, a: it cannot draw",
            "1, b: it cannot draw to this window",
        ];
        let open = |_, _| Err::<(), _>("it will not open".into());
        assert_eq!(open_best(&candidates, None, open).unwrap_err(), refusals);
    }

    #[test]
    fn formats_and_modes_fall_back_in_order() {
        let chosen = |list: &[Format]| surface_format(&formats(list)).map(|it| it.format);
        let deep = Format::A2R10G10B10_UNORM_PACK32;
        assert_eq!(
            chosen(&[deep, Format::R8G8B8A8_SRGB, Format::R8G8B8A8_UNORM]),
            Some(Format::R8G8B8A8_UNORM)
        );
        assert_eq!(chosen(&[deep]), Some(deep));
        assert_eq!(present_mode(&[Mode::FIFO, Mode::MAILBOX, Mode::IMMEDIATE], true), Mode::FIFO);
        assert_eq!(
            present_mode(&[Mode::FIFO, Mode::MAILBOX, Mode::IMMEDIATE], false),
            Mode::IMMEDIATE
        );
        assert_eq!(present_mode(&[Mode::MAILBOX, Mode::FIFO], false), Mode::MAILBOX);
        assert_eq!(present_mode(&[Mode::FIFO], false), Mode::FIFO);
    }

    #[test]
    fn the_swapchain_fits_each_window_system() {
        let square = |side| vk::Extent2D { width: side, height: side };
        let surface = |current, least, most, images: [u32; 2]| vk::SurfaceCapabilitiesKHR {
            current_extent: square(current),
            min_image_extent: square(least),
            max_image_extent: square(most),
            min_image_count: images[0],
            max_image_count: images[1],
            ..Default::default()
        };
        let x11 = surface(700, 700, 700, [3, 0]);
        assert_eq!((extent(&x11, [640, 480]), image_count(&x11)), (Some([700; 2]), 3));
        assert_eq!(extent(&x11, [0, 0]), None);
        let wayland = surface(u32::MAX, 1, 4096, [4, 0]);
        assert_eq!(extent(&wayland, [5120, 1440]), Some([4096, 1440]));
        let minimised_on_windows = surface(0, 0, 0, [2, 2]);
        assert_eq!(
            (extent(&minimised_on_windows, [640, 480]), image_count(&minimised_on_windows)),
            (None, 2)
        );

        use vk::{CompositeAlphaFlagsKHR as Alpha, SurfaceTransformFlagsKHR as Turn};
        let alpha = |offered| composite_alpha(&x11.supported_composite_alpha(offered));
        assert_eq!(alpha(Alpha::OPAQUE | Alpha::INHERIT), Alpha::OPAQUE);
        assert_eq!(alpha(Alpha::INHERIT), Alpha::INHERIT);
        let turned = x11.current_transform(Turn::ROTATE_90);
        assert_eq!(
            transform(&turned.supported_transforms(Turn::IDENTITY | Turn::ROTATE_90)),
            Turn::IDENTITY
        );
        assert_eq!(transform(&turned.supported_transforms(Turn::ROTATE_90)), Turn::ROTATE_90);
    }

    #[test]
    fn memory_suits_discrete_and_integrated_gpus() {
        use vk::MemoryPropertyFlags as M;
        let (local, mapped) = (M::DEVICE_LOCAL, M::HOST_VISIBLE | M::HOST_COHERENT);
        let choose = |types: &[M], allowed| {
            let types: Vec<_> = types
                .iter()
                .map(|&flags| vk::MemoryType::default().property_flags(flags))
                .collect();
            [
                MemoryUsage::GpuOnly,
                MemoryUsage::Streaming,
                MemoryUsage::Staging,
                MemoryUsage::Readback,
            ]
            .map(|memory_usage| memory_types(&types, allowed, memory_usage))
        };
        let best = |types: &[M], allowed| choose(types, allowed).map(|found| found[0]);
        let geforce = [M::empty(), local, mapped, mapped | M::HOST_CACHED, local | mapped];
        assert_eq!(best(&geforce, !0), [1, 4, 2, 3]);
        assert_eq!(best(&geforce, 0b01101), [0, 2, 2, 3]);
        assert_eq!(choose(&geforce, !0)[1], [4, 2, 3]);
        let radeon = [
            local,
            mapped,
            local | mapped,
            mapped | M::HOST_CACHED,
            local | M::DEVICE_COHERENT_AMD,
        ];
        assert_eq!(best(&radeon, !0), [0, 2, 1, 3]);
        assert!(!choose(&radeon, !0)[0].contains(&4));
        let integrated = [local, local | mapped, local | M::HOST_VISIBLE | M::HOST_CACHED];
        assert_eq!(best(&integrated, !0), [0, 1, 1, 1]);
    }
}
