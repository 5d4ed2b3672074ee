//! The planner's backend. It hands each call to `page/webgl.js`, with WebGL's own numbers.

use crate::bridge::{self, message};
use miniflow_plan::*;
use std::time::Duration;

#[derive(Default)]
pub(crate) struct WebGl {
    instances: Vec<InstanceData>,
    /// Only here to keep its memory.
    numbers: Vec<f64>,
}

impl WebGl {
    /// Sets up a context that is new or has been restored.
    pub fn open() -> Result<(Self, Limits), Error> {
        let indices: Vec<u16> = quad_indices().collect();
        let layout =
            [TEXTURE_SLOTS, UNIFORM_BYTES, size_of::<InstanceData>() / 16].map(|it| it as f64);
        let reply =
            message("gl-open").bytes(bytemuck::cast_slice(&indices)).numbers(&layout).ask()?;
        let [texture_side, texture_layers] =
            bytemuck::try_pod_read_unaligned(&reply).map_err(Error::new)?;
        Ok((Self::default(), Limits { texture_side, texture_layers }))
    }
}

/// The source factor, the destination factor and the equation.
fn blending(BlendComponent { source, destination, operation }: BlendComponent) -> [u32; 3] {
    let factor = |factor| match factor {
        BlendFactor::Zero => 0,
        BlendFactor::One => 1,
        BlendFactor::OneMinusSrc => 0x301,
        BlendFactor::OneMinusSrcAlpha => 0x303,
        BlendFactor::DstAlpha => 0x304,
        BlendFactor::OneMinusDstAlpha => 0x305,
        BlendFactor::Dst => 0x306,
        BlendFactor::OneMinusDst => 0x307,
    };
    let equation = match operation {
        BlendOperation::Add => 0x8006,
        BlendOperation::Min => 0x8007,
        BlendOperation::Max => 0x8008,
        BlendOperation::ReverseSubtract => 0x800b,
    };
    [factor(source), factor(destination), equation]
}

impl Backend for WebGl {
    const LANGUAGE: Language = Language::Glsl;

    fn now(&self) -> Duration {
        bridge::now()
    }

    fn create_program(
        &mut self,
        id: ProgramId,
        vertex: &[u8],
        fragment: &[u8],
    ) -> Result<(), Error> {
        let vertex = str::from_utf8(vertex).map_err(Error::new)?;
        message("gl-program").text(vertex).bytes(fragment).numbers(&[id.0 as f64]).ask().map(drop)
    }

    fn create_texture(&mut self, id: TextureId, info: TextureInfo, kept: u32) -> Result<(), Error> {
        let ([width, height], is_table) = (info.size, info.format == Format::Rgba32Uint);
        let numbers =
            [id.0 as u32, width, height, info.layers, is_table.into(), info.is_linear.into(), kept];
        message("gl-texture").numbers(&numbers.map(f64::from)).ask().map(drop)
    }

    fn write_texture(
        &mut self,
        id: TextureId,
        rects: &[(TextureRect, usize)],
        texels: &[u8],
    ) -> Result<(), Error> {
        rects.iter().try_for_each(
            |&(TextureRect { layer, corner: [x, y], size: [width, height], .. }, start)| {
                let numbers = [id.0 as u32, x, y, layer, width, height].map(f64::from);
                message("gl-write").bytes(&texels[start..]).numbers(&numbers).ask().map(drop)
            },
        )
    }

    fn delete_texture(&mut self, id: TextureId) -> Result<(), Error> {
        message("gl-delete").numbers(&[id.0 as f64]).ask().map(drop)
    }

    fn instance_buffer(&mut self, capacity: usize) -> Result<&mut [InstanceData], Error> {
        self.instances.resize(capacity, InstanceData::default());
        Ok(&mut self.instances)
    }

    fn draw(&mut self, plan: &Plan) -> Result<(), Error> {
        let instances = bytemuck::cast_slice(&self.instances[..plan.instance_count]);
        message("gl-instances").bytes(instances).ask()?;
        message("gl-uniforms").bytes(&plan.uniforms).ask()?;
        for pass in &plan.passes {
            let (target, layer) = pass.target.map_or((-1.0, 0), |(id, layer)| (id.0 as f64, layer));
            self.numbers.clear();
            self.numbers.extend([target, layer.into(), pass.size[0].into(), pass.size[1].into()]);
            self.numbers.extend(pass.clear.into_iter().flatten().map(f64::from));
            message("gl-pass").numbers(&self.numbers).ask()?;
            self.numbers.clear();
            for draw in &plan.draws[pass.draws.clone()] {
                let (first, count) = (draw.instances.start, draw.instances.len() as u32);
                let call = [
                    draw.program.0 as u32,
                    draw.uniform_offset as u32,
                    draw.index_count,
                    first,
                    count,
                ];
                let (color, alpha) = (blending(draw.blend.color), blending(draw.blend.alpha));
                let textures = draw.textures.map(|id| id.0 as u32);
                for part in [&call[..], &draw.scissor, &color, &alpha, &textures] {
                    self.numbers.extend(part.iter().copied().map(f64::from));
                }
            }
            message("gl-draws").numbers(&self.numbers).ask()?;
        }
        Ok(())
    }
}
