//! Records a plan's passes as Vulkan commands.

use crate::device::Device;
use crate::memory::extent;
use crate::pipelines::{BOTH_STAGES, Pipelines, Target};
use crate::resources::Resources;
use ash::vk;
use miniflow_base::{Color, Error};
use miniflow_plan::{Draw, Pass, Plan};

/// Records into a command buffer that has begun.
pub(crate) struct Recorder<'a> {
    pub device: &'a Device,
    pub commands: vk::CommandBuffer,
    pub resources: &'a Resources,
    pub pipelines: &'a mut Pipelines,
}

impl Recorder<'_> {
    pub fn frame(&mut self, plan: &Plan, opaque: bool, target: &Target) -> Result<(), Error> {
        let Resources { indices, instances, strips, light_map, .. } = self.resources;
        // SAFETY: the buffers were made for these uses, and change only after the queue has waited.
        unsafe {
            self.device.cmd_bind_index_buffer(
                self.commands,
                indices.handle.raw,
                0,
                vk::IndexType::UINT16,
            );
            self.device.cmd_bind_vertex_buffers(
                self.commands,
                0,
                &[instances.handle.raw, strips.handle.raw],
                &[0; 2],
            );
        }
        if let (Some(pass), Some((map, _))) = (plan.light_pass(), light_map) {
            self.pass(map, pass)?;
        }
        self.pass(target, plan.main_pass(opaque))
    }

    fn pass(&mut self, target: &Target, pass: Pass) -> Result<(), Error> {
        let Pass { viewport, clear: background, .. } = pass;
        let (device, commands, whole) =
            (self.device, self.commands, [0, 0, target.size[0], target.size[1]]);
        let clear = |Color { r, g, b, a }| {
            let [r, g, b, a] = [r, g, b, a].map(|channel| f32::from(channel) / 255.0);
            vk::ClearValue { color: vk::ClearColorValue { float32: [r * a, g * a, b * a, a] } }
        };
        let has_bars = viewport != whole;
        let first_color = [clear(if has_bars { Color::BLACK } else { background })];
        let info = vk::RenderPassBeginInfo::default()
            .render_pass(target.pass)
            .framebuffer(target.framebuffer.raw)
            .render_area(rectangle(whole))
            .clear_values(&first_color);
        let [x, y, width, height] = viewport.map(|pixels| pixels as f32);
        // SAFETY: the target outlives the commands, and the viewport lies within it.
        unsafe {
            device.cmd_begin_render_pass(commands, &info, vk::SubpassContents::INLINE);
            device.cmd_set_viewport(
                commands,
                0,
                &[vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 }],
            );
            if has_bars && background != Color::BLACK {
                let color = vk::ClearAttachment::default()
                    .aspect_mask(vk::ImageAspectFlags::COLOR)
                    .clear_value(clear(background));
                device.cmd_clear_attachments(
                    commands,
                    &[color],
                    &[vk::ClearRect::default().rect(rectangle(viewport)).layer_count(1)],
                );
            }
        }
        let mut last = None;
        for draw in pass.draws() {
            self.draw(target, &draw, last.as_ref())?;
            last = Some(draw);
        }
        // SAFETY: the pass was begun above.
        unsafe { device.cmd_end_render_pass(commands) };
        Ok(())
    }

    /// Sets what differs from the `last` draw, and draws.
    fn draw(&mut self, target: &Target, draw: &Draw, last: Option<&Draw>) -> Result<(), Error> {
        let (device, commands, layout) = (self.device, self.commands, self.pipelines.layout.raw);
        let (graphics, state) = (vk::PipelineBindPoint::GRAPHICS, &draw.state);
        // SAFETY: the pass has begun, the sets are up to date, and the planner wrote the range of
        // instances or strips with numbers that are within their tables.
        unsafe {
            if last.is_none_or(|last| (last.program, last.blend) != (draw.program, draw.blend)) {
                device.cmd_bind_pipeline(
                    commands,
                    graphics,
                    self.pipelines.get(target.pass, draw.program, draw.blend)?,
                );
            }
            if last.is_none_or(|last| last.state.light_map != state.light_map) {
                let set = self.resources.sets[usize::from(state.light_map)];
                device.cmd_bind_descriptor_sets(commands, graphics, layout, 0, &[set], &[]);
            }
            if last.is_none_or(|last| last.state != *state) {
                device.cmd_push_constants(commands, layout, BOTH_STAGES, 0, state.uniform_bytes());
                device.cmd_set_scissor(commands, 0, &[rectangle(state.scissor)]);
            }
            device.cmd_draw_indexed(
                commands,
                draw.program.index_count(),
                draw.range.len() as u32,
                0,
                0,
                draw.range.start,
            );
        }
        Ok(())
    }
}

fn rectangle([x, y, width, height]: [u32; 4]) -> vk::Rect2D {
    vk::Rect2D {
        offset: vk::Offset2D { x: x as i32, y: y as i32 },
        extent: extent([width, height]),
    }
}
