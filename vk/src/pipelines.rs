//! Render passes and pipelines. Each is made when first needed, so a game pays only for its own.

use crate::device::{Device, Owned};
use crate::memory::extent;
use ash::vk;
use miniflow_base::Error;
use miniflow_plan::{BlendFactor, BlendMode, DrawState, Program, VertexFormat};
use std::{collections::HashMap, ffi::CStr, fmt::Debug, io::Cursor, sync::Arc};

/// How an image is used after it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FinalUse {
    Presented,
    Copied,
    Sampled,
}

/// An image that can be drawn to.
pub(crate) struct Target {
    pub framebuffer: Owned<vk::Framebuffer>,
    pub pass: vk::RenderPass,
    pub size: [u32; 2],
}

pub(crate) struct Pipelines {
    pub layout: Owned<vk::PipelineLayout>,
    pub set_layout: Owned<vk::DescriptorSetLayout>,
    passes: HashMap<(vk::Format, FinalUse), Owned<vk::RenderPass>>,
    pipelines: HashMap<(vk::RenderPass, Program, BlendMode), Owned<vk::Pipeline>>,
    device: Arc<Device>,
}

/// The descriptors of the shader's one set, by binding.
pub(crate) const BINDINGS: [vk::DescriptorType; 6] = [
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::UNIFORM_BUFFER,
    vk::DescriptorType::SAMPLED_IMAGE,
    vk::DescriptorType::SAMPLER,
];
pub(crate) const BOTH_STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw(),
);

macro_rules! shaders {
    ($($name:literal),*) => {
        &[$((concat!($name, "\0"), include_bytes!(concat!("../shaders/", $name, ".spv")))),*]
    };
}

/// Each entry point's name, ending in a zero, and its SPIR-V.
const SHADERS: &[(&str, &[u8])] = shaders![
    "sprite_vertex",
    "mixed_vertex",
    "general_vertex",
    "crowd_vertex",
    "tile_vertex",
    "general_tile_vertex",
    "plain_fragment",
    "general_fragment"
];

/// The error for something that a newer `miniflow-plan` asks for.
pub(crate) fn unsupported(what: impl Debug) -> Error {
    Error::new(format_args!("miniflow-vk does not support {what:?}; update it"))
}

fn vertex_format(format: VertexFormat) -> Result<vk::Format, Error> {
    Ok(match format {
        VertexFormat::Float32x2 => vk::Format::R32G32_SFLOAT,
        VertexFormat::Float32x4 => vk::Format::R32G32B32A32_SFLOAT,
        VertexFormat::Sint32x3 => vk::Format::R32G32B32_SINT,
        VertexFormat::Uint32 => vk::Format::R32_UINT,
        VertexFormat::Uint32x3 => vk::Format::R32G32B32_UINT,
        VertexFormat::Unorm8x4 => vk::Format::R8G8B8A8_UNORM,
        other => return Err(unsupported(other)),
    })
}

fn blend_factor(factor: BlendFactor) -> Result<vk::BlendFactor, Error> {
    Ok(match factor {
        BlendFactor::One => vk::BlendFactor::ONE,
        BlendFactor::Dst => vk::BlendFactor::DST_COLOR,
        BlendFactor::OneMinusSrcAlpha => vk::BlendFactor::ONE_MINUS_SRC_ALPHA,
        BlendFactor::OneMinusDstAlpha => vk::BlendFactor::ONE_MINUS_DST_ALPHA,
        other => return Err(unsupported(other)),
    })
}

fn blend_state(mode: BlendMode) -> Result<vk::PipelineColorBlendAttachmentState, Error> {
    let [source, destination] = mode.factors().map(blend_factor);
    let (source, destination) = (source?, destination?);
    Ok(vk::PipelineColorBlendAttachmentState::default()
        .blend_enable(true)
        .src_color_blend_factor(source)
        .dst_color_blend_factor(destination)
        .src_alpha_blend_factor(source)
        .dst_alpha_blend_factor(destination)
        .color_write_mask(vk::ColorComponentFlags::RGBA))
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
            .size(DrawState::UNIFORM_BYTES as u32)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&sets)
            .push_constant_ranges(&constants);
        // SAFETY: likewise, and the uniforms are within the 128 bytes that every device offers.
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
        final_use: FinalUse,
    ) -> Result<Target, Error> {
        if !self.passes.contains_key(&(format, final_use)) {
            self.passes.insert((format, final_use), self.create_pass(format, final_use)?);
        }
        let (pass, views, vk::Extent2D { width, height }) =
            (self.passes[&(format, final_use)].raw, [view], extent(size));
        let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
        // SAFETY: the view has the pass's format and this size.
        let made = unsafe {
            self.device.create_framebuffer(&info.width(width).height(height).layers(1), None)
        };
        Ok(Target { framebuffer: self.device.own(made, "make a framebuffer")?, pass, size })
    }

    fn create_pass(
        &self,
        format: vk::Format,
        final_use: FinalUse,
    ) -> Result<Owned<vk::RenderPass>, Error> {
        use vk::{AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stage};
        let (layout, next_stage, next_access) = match final_use {
            FinalUse::Presented => {
                (Layout::PRESENT_SRC_KHR, Stage::BOTTOM_OF_PIPE, Access::empty())
            }
            FinalUse::Copied => {
                (Layout::TRANSFER_SRC_OPTIMAL, Stage::TRANSFER, Access::TRANSFER_READ)
            }
            FinalUse::Sampled => {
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
        blend: BlendMode,
    ) -> Result<vk::Pipeline, Error> {
        let key = (pass, program, blend);
        if !self.pipelines.contains_key(&key) {
            self.pipelines.insert(key, self.create_pipeline(pass, program, blend)?);
        }
        Ok(self.pipelines[&key].raw)
    }

    /// The module that has an entry point, and that name for Vulkan.
    fn create_module(
        &self,
        entry_point: &str,
    ) -> Result<(Owned<vk::ShaderModule>, &'static CStr), Error> {
        let found = SHADERS.iter().find(|(name, _)| name.strip_suffix('\0') == Some(entry_point));
        let (name, spirv) = found.ok_or_else(|| unsupported(entry_point))?;
        let name = CStr::from_bytes_until_nul(name.as_bytes()).map_err(Error::new)?;
        let words = ash::util::read_spv(&mut Cursor::new(spirv)).map_err(Error::new)?;
        let info = vk::ShaderModuleCreateInfo::default().code(&words);
        // SAFETY: a test holds the SPIR-V to its validated source.
        let module = unsafe { self.device.create_shader_module(&info, None) };
        Ok((self.device.own(module, "load a shader")?, name))
    }

    fn create_pipeline(
        &self,
        pass: vk::RenderPass,
        program: Program,
        blend: BlendMode,
    ) -> Result<Owned<vk::Pipeline>, Error> {
        let [vertex, fragment] = program.entry_points();
        let (vertex, fragment) = (self.create_module(vertex)?, self.create_module(fragment)?);
        let stages =
            [(vk::ShaderStageFlags::VERTEX, &vertex), (vk::ShaderStageFlags::FRAGMENT, &fragment)]
                .map(|(stage, (module, name))| {
                    vk::PipelineShaderStageCreateInfo::default()
                        .stage(stage)
                        .name(name)
                        .module(module.raw)
                });
        let stride = program.stride();
        let binding = u32::from(program.draws_strips());
        let input_rate = vk::VertexInputRate::INSTANCE;
        let buffers =
            [vk::VertexInputBindingDescription { binding, stride: stride as u32, input_rate }];
        let mut fields = Vec::new();
        for (&(format, offset), location) in program.attributes().iter().zip(0..) {
            let format = vertex_format(format)?;
            fields.push(vk::VertexInputAttributeDescription { location, binding, format, offset });
        }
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
        let attachments = [blend_state(blend)?];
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
