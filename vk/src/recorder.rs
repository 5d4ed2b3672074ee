//! Records a plan's passes as Vulkan commands.

use crate::descriptors::Descriptors;
use crate::device::Device;
use crate::memory::extent;
use crate::pipelines::{PassKind, Pipelines, Target};
use crate::textures::Textures;
use ash::vk;
use miniflow_plan::{Draw, Error, Pass, Plan};

/// Records into a command buffer that has begun.
pub(crate) struct Recorder<'a> {
    pub device: &'a Device,
    pub commands: vk::CommandBuffer,
    /// They must be prepared for the plan.
    pub descriptors: &'a Descriptors,
    pub pipelines: &'a mut Pipelines,
}

impl Recorder<'_> {
    pub fn plan(
        &mut self,
        plan: &Plan,
        [indices, instances]: [vk::Buffer; 2],
        textures: &mut Textures,
        output: &Target,
    ) -> Result<(), Error> {
        // SAFETY: the buffers were made for these uses, and change only after the queue has waited.
        unsafe {
            self.device.cmd_bind_index_buffer(self.commands, indices, 0, vk::IndexType::UINT16);
            self.device.cmd_bind_vertex_buffers(self.commands, 0, &[instances], &[0]);
        }
        for pass in &plan.passes {
            let kind = if pass.clear.is_some() { PassKind::Sampled } else { PassKind::Continued };
            let target = match pass.target {
                Some(layer) => textures.target(layer, kind, self.pipelines)?,
                None => output,
            };
            self.pass(target, pass, &plan.draws[pass.draws.clone()])?;
        }
        Ok(())
    }

    fn pass(&mut self, target: &Target, pass: &Pass, draws: &[Draw]) -> Result<(), Error> {
        let (device, commands, [width, height]) = (self.device, self.commands, target.size);
        let clear = [vk::ClearValue {
            color: vk::ClearColorValue { float32: pass.clear.unwrap_or_default() },
        }];
        let info = vk::RenderPassBeginInfo::default()
            .render_pass(target.pass)
            .framebuffer(target.framebuffer.raw)
            .render_area(rectangle([0, 0, width, height]))
            .clear_values(&clear);
        let viewport =
            vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0);
        // SAFETY: the target outlives the commands.
        unsafe {
            device.cmd_begin_render_pass(commands, &info, vk::SubpassContents::INLINE);
            device.cmd_set_viewport(commands, 0, &[viewport]);
        }
        let mut last = None;
        let drawn = draws.iter().try_for_each(|draw| self.draw(target, draw, last.replace(draw)));
        // SAFETY: the pass was begun above.
        unsafe { device.cmd_end_render_pass(commands) };
        drawn
    }

    /// Sets what differs from the `last` draw, and draws.
    fn draw(&mut self, target: &Target, draw: &Draw, last: Option<&Draw>) -> Result<(), Error> {
        let (device, commands, layout) = (self.device, self.commands, self.pipelines.layout.raw);
        let graphics = vk::PipelineBindPoint::GRAPHICS;
        // SAFETY: the pass has begun, the sets are up to date, and the planner wrote the range of
        // instances and the block of uniforms.
        unsafe {
            if last.is_none_or(|last| (last.program, last.blend) != (draw.program, draw.blend)) {
                let pipeline = self.pipelines.get(target.pass, draw.program, draw.blend)?;
                device.cmd_bind_pipeline(commands, graphics, pipeline);
            }
            if last.is_none_or(|last| {
                (last.textures, last.uniform_offset) != (draw.textures, draw.uniform_offset)
            }) {
                let (set, offset) =
                    (self.descriptors.sets[&draw.textures], draw.uniform_offset as u32);
                device.cmd_bind_descriptor_sets(commands, graphics, layout, 0, &[set], &[offset]);
            }
            if last.is_none_or(|last| last.scissor != draw.scissor) {
                device.cmd_set_scissor(commands, 0, &[rectangle(draw.scissor)]);
            }
            let count = draw.instances.len() as u32;
            device.cmd_draw_indexed(commands, draw.index_count, count, 0, 0, draw.instances.start);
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
