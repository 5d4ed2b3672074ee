//! Render passes and pipelines. Each is made when first needed, so a game pays only for its own.

use super::{
    device::{Device, Owned},
    memory::extent,
};
use crate::plan::{Lens, Member, Mix, Program, Strip};
use ash::vk;
use miniflow_core::{Error, frame::Instance};
use std::{collections::HashMap, ffi::CStr, io::Cursor, sync::Arc};

/// What happens to an image after it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fate {
    Presented,
    Copied,
    Sampled,
}

/// An image that can be drawn to.
pub(super) struct Target {
    pub framebuffer: Owned<vk::Framebuffer>,
    pub pass: vk::RenderPass,
    pub size: [u32; 2],
}

pub(super) struct Pipelines {
    pub layout: Owned<vk::PipelineLayout>,
    pub set_layout: Owned<vk::DescriptorSetLayout>,
    passes: HashMap<(vk::Format, Fate), Owned<vk::RenderPass>>,
    pipelines: HashMap<(vk::RenderPass, Program, Mix), Owned<vk::Pipeline>>,
    device: Arc<Device>,
}

/// The descriptors of the shader's one set, by binding.
pub(super) const BINDINGS: [vk::DescriptorType; 6] = [
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::UNIFORM_BUFFER,
    vk::DescriptorType::SAMPLED_IMAGE,
    vk::DescriptorType::SAMPLER,
];
pub(super) const BOTH_STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw(),
);

/// An entry point's name and its SPIR-V.
type Shader = (&'static str, &'static [u8]);

macro_rules! shader {
    ($name:literal) => {
        (concat!($name, "\0"), include_bytes!(concat!("../../shaders/", $name, ".spv")))
    };
}

fn shaders(program: Program) -> [Shader; 2] {
    let (plain, general): (Shader, Shader) =
        (shader!("plain_fragment"), shader!("general_fragment"));
    match program {
        Program::Sprites => [shader!("sprite_vertex"), plain],
        Program::Mixed => [shader!("mixed_vertex"), plain],
        Program::General => [shader!("general_vertex"), general],
        Program::Crowd => [shader!("crowd_vertex"), plain],
        Program::Tiles => [shader!("tile_vertex"), plain],
        Program::GeneralTiles => [shader!("general_tile_vertex"), general],
    }
}

/// The stride of a program's instances, and the format and offset of each of their attributes.
fn attributes(program: Program) -> (usize, &'static [(vk::Format, u32)]) {
    use vk::Format as F;
    if program.draws_strips() {
        (
            size_of::<Strip>(),
            &[(F::R32G32B32A32_SFLOAT, 0), (F::R32G32B32_SINT, 16), (F::R8G8B8A8_UNORM, 28)],
        )
    } else if program == Program::Crowd {
        (size_of::<Member>(), &[(F::R32G32B32A32_SFLOAT, 0), (F::R32_UINT, 16)])
    } else {
        let fields = &[
            (F::R32G32B32A32_SFLOAT, 0),
            (F::R32G32_SFLOAT, 16),
            (F::R8G8B8A8_UNORM, 24),
            (F::R32G32B32_UINT, 28),
        ];
        (size_of::<Instance>(), fields)
    }
}

fn blending(mix: Mix) -> vk::PipelineColorBlendAttachmentState {
    use vk::BlendFactor as B;
    // Multiplying needs no factors of its own for alpha: these leave it as it is.
    let (source, target) = match mix {
        Mix::Over => (B::ONE, B::ONE_MINUS_SRC_ALPHA),
        Mix::Add => (B::ONE, B::ONE),
        Mix::Multiply => (B::DST_COLOR, B::ONE_MINUS_SRC_ALPHA),
        Mix::Under => (B::ONE_MINUS_DST_ALPHA, B::ONE),
    };
    vk::PipelineColorBlendAttachmentState::default()
        .blend_enable(true)
        .src_color_blend_factor(source)
        .dst_color_blend_factor(target)
        .src_alpha_blend_factor(source)
        .dst_alpha_blend_factor(target)
        .color_write_mask(vk::ColorComponentFlags::RGBA)
}

impl Pipelines {
    pub fn new(device: &Arc<Device>) -> Result<Self, Error> {
        let binding = |(kind, number)| {
            let binding =
                vk::DescriptorSetLayoutBinding::default().binding(number).descriptor_type(kind);
            binding.descriptor_count(1).stage_flags(BOTH_STAGES)
        };
        let bindings: Vec<_> = BINDINGS.into_iter().zip(0..).map(binding).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: the description is complete and lives through the call.
        let set_layout = device
            .own(unsafe { device.create_descriptor_set_layout(&info, None) }, "make a layout")?;
        let sets = [set_layout.raw];
        let constants = [vk::PushConstantRange::default()
            .stage_flags(BOTH_STAGES)
            .size(size_of::<Lens>() as u32)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&sets)
            .push_constant_ranges(&constants);
        // SAFETY: likewise, and a lens is within the 128 bytes that every device offers.
        let layout =
            device.own(unsafe { device.create_pipeline_layout(&info, None) }, "make a layout")?;
        Ok(Self {
            layout,
            set_layout,
            passes: HashMap::new(),
            pipelines: HashMap::new(),
            device: device.clone(),
        })
    }

    /// Makes a view of this format and size into a target. The view must outlive it.
    pub fn target(
        &mut self,
        view: vk::ImageView,
        format: vk::Format,
        size: [u32; 2],
        fate: Fate,
    ) -> Result<Target, Error> {
        if !self.passes.contains_key(&(format, fate)) {
            self.passes.insert((format, fate), self.make_pass(format, fate)?);
        }
        let (pass, views, vk::Extent2D { width, height }) =
            (self.passes[&(format, fate)].raw, [view], extent(size));
        let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
        // SAFETY: the view has the pass's format and this size.
        let made = unsafe {
            self.device.create_framebuffer(&info.width(width).height(height).layers(1), None)
        };
        Ok(Target { framebuffer: self.device.own(made, "make a framebuffer")?, pass, size })
    }

    fn make_pass(&self, format: vk::Format, fate: Fate) -> Result<Owned<vk::RenderPass>, Error> {
        use vk::{AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stage};
        let (layout, next_stage, next_access) = match fate {
            Fate::Presented => (Layout::PRESENT_SRC_KHR, Stage::BOTTOM_OF_PIPE, Access::empty()),
            Fate::Copied => (Layout::TRANSFER_SRC_OPTIMAL, Stage::TRANSFER, Access::TRANSFER_READ),
            Fate::Sampled => {
                (Layout::SHADER_READ_ONLY_OPTIMAL, Stage::FRAGMENT_SHADER, Access::SHADER_READ)
            }
        };
        let attachments = [vk::AttachmentDescription::default()
            .format(format)
            .samples(vk::SampleCountFlags::TYPE_1)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .store_op(vk::AttachmentStoreOp::STORE)
            .stencil_load_op(vk::AttachmentLoadOp::DONT_CARE)
            .stencil_store_op(vk::AttachmentStoreOp::DONT_CARE)
            .final_layout(layout)];
        let colors = [vk::AttachmentReference::default().layout(Layout::COLOR_ATTACHMENT_OPTIMAL)];
        let subpasses = [vk::SubpassDescription::default().color_attachments(&colors)];
        let dependencies = [
            // Changing the image's layout must wait, like drawing, until the display lets go of it.
            vk::SubpassDependency::default()
                .src_subpass(vk::SUBPASS_EXTERNAL)
                .src_stage_mask(Stage::COLOR_ATTACHMENT_OUTPUT)
                .dst_stage_mask(Stage::COLOR_ATTACHMENT_OUTPUT)
                .dst_access_mask(Access::COLOR_ATTACHMENT_READ | Access::COLOR_ATTACHMENT_WRITE),
            vk::SubpassDependency::default()
                .dst_subpass(vk::SUBPASS_EXTERNAL)
                .src_stage_mask(Stage::COLOR_ATTACHMENT_OUTPUT)
                .src_access_mask(Access::COLOR_ATTACHMENT_WRITE)
                .dst_stage_mask(next_stage)
                .dst_access_mask(next_access),
        ];
        let info = vk::RenderPassCreateInfo::default()
            .attachments(&attachments)
            .subpasses(&subpasses)
            .dependencies(&dependencies);
        // SAFETY: the description is complete and lives through the call.
        self.device
            .own(unsafe { self.device.create_render_pass(&info, None) }, "make a render pass")
    }

    pub fn get(
        &mut self,
        pass: vk::RenderPass,
        program: Program,
        mix: Mix,
    ) -> Result<vk::Pipeline, Error> {
        let key = (pass, program, mix);
        if !self.pipelines.contains_key(&key) {
            self.pipelines.insert(key, self.make_pipeline(pass, program, mix)?);
        }
        Ok(self.pipelines[&key].raw)
    }

    fn make_module(&self, spirv: &[u8]) -> Result<Owned<vk::ShaderModule>, Error> {
        let words = ash::util::read_spv(&mut Cursor::new(spirv)).map_err(Error::new)?;
        let info = vk::ShaderModuleCreateInfo::default().code(&words);
        // SAFETY: a test holds the SPIR-V to its validated source.
        self.device.own(unsafe { self.device.create_shader_module(&info, None) }, "load a shader")
    }

    fn make_pipeline(
        &self,
        pass: vk::RenderPass,
        program: Program,
        mix: Mix,
    ) -> Result<Owned<vk::Pipeline>, Error> {
        let [vertex, fragment] = shaders(program);
        let modules = [self.make_module(vertex.1)?, self.make_module(fragment.1)?];
        let stage = |stage, (name, _): Shader, module: &Owned<vk::ShaderModule>| {
            let name = CStr::from_bytes_until_nul(name.as_bytes()).unwrap_or_default();
            vk::PipelineShaderStageCreateInfo::default().stage(stage).name(name).module(module.raw)
        };
        let stages = [
            stage(vk::ShaderStageFlags::VERTEX, vertex, &modules[0]),
            stage(vk::ShaderStageFlags::FRAGMENT, fragment, &modules[1]),
        ];
        let (stride, fields) = attributes(program);
        let binding = u32::from(program.draws_strips());
        let input_rate = vk::VertexInputRate::INSTANCE;
        let buffers =
            [vk::VertexInputBindingDescription { binding, stride: stride as u32, input_rate }];
        let field = |(&(format, offset), location)| vk::VertexInputAttributeDescription {
            location,
            binding,
            format,
            offset,
        };
        let fields: Vec<_> = fields.iter().zip(0..).map(field).collect();
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&fields);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let attachments = [blending(mix)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(self.layout.raw)
            .render_pass(pass);
        // SAFETY: the description is complete, lives through the call, and matches the shaders.
        let made = unsafe {
            self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None)
        };
        self.device.own(made.map(|list| list[0]).map_err(|(_, why)| why), "compile a shader")
    }
}
