//! Render passes and pipelines. Each is made when first needed, so a game pays only for its own.

use crate::device::{Device, Owned};
use crate::memory::{extent, view};
use ash::vk;
use miniflow_plan::{
    BlendComponent, BlendFactor, BlendOperation, BlendState, Error, InstanceData, ProgramId,
};
use std::{collections::HashMap, io::Cursor, sync::Arc};

/// What becomes of the image that a pass draws to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PassKind {
    Presented,
    Copied,
    Sampled,
    /// As `Sampled`, and alone among these it is not cleared first.
    Continued,
}

/// An image that can be drawn to.
pub(crate) struct Target {
    pub framebuffer: Owned<vk::Framebuffer>,
    pub pass: vk::RenderPass,
    pub size: [u32; 2],
    _view: Owned<vk::ImageView>,
}

pub(crate) struct Pipelines {
    pub layout: Owned<vk::PipelineLayout>,
    passes: HashMap<(vk::Format, PassKind), Owned<vk::RenderPass>>,
    /// The vertex and the fragment shader of each.
    programs: HashMap<ProgramId, [Owned<vk::ShaderModule>; 2]>,
    pipelines: HashMap<(vk::RenderPass, ProgramId, BlendState), Owned<vk::Pipeline>>,
    device: Arc<Device>,
}

fn blend_factor(factor: BlendFactor) -> vk::BlendFactor {
    match factor {
        BlendFactor::Zero => vk::BlendFactor::ZERO,
        BlendFactor::One => vk::BlendFactor::ONE,
        BlendFactor::OneMinusSrc => vk::BlendFactor::ONE_MINUS_SRC_COLOR,
        BlendFactor::OneMinusSrcAlpha => vk::BlendFactor::ONE_MINUS_SRC_ALPHA,
        BlendFactor::Dst => vk::BlendFactor::DST_COLOR,
        BlendFactor::OneMinusDst => vk::BlendFactor::ONE_MINUS_DST_COLOR,
        BlendFactor::DstAlpha => vk::BlendFactor::DST_ALPHA,
        BlendFactor::OneMinusDstAlpha => vk::BlendFactor::ONE_MINUS_DST_ALPHA,
    }
}

fn blend_operation(component: BlendComponent) -> vk::BlendOp {
    match component.operation {
        BlendOperation::Add => vk::BlendOp::ADD,
        BlendOperation::ReverseSubtract => vk::BlendOp::REVERSE_SUBTRACT,
        BlendOperation::Min => vk::BlendOp::MIN,
        BlendOperation::Max => vk::BlendOp::MAX,
    }
}

fn blend_state(BlendState { color, alpha }: BlendState) -> vk::PipelineColorBlendAttachmentState {
    vk::PipelineColorBlendAttachmentState::default()
        .blend_enable(true)
        .src_color_blend_factor(blend_factor(color.source))
        .dst_color_blend_factor(blend_factor(color.destination))
        .color_blend_op(blend_operation(color))
        .src_alpha_blend_factor(blend_factor(alpha.source))
        .dst_alpha_blend_factor(blend_factor(alpha.destination))
        .alpha_blend_op(blend_operation(alpha))
        .color_write_mask(vk::ColorComponentFlags::RGBA)
}

impl Pipelines {
    pub fn new(device: &Arc<Device>, set_layout: vk::DescriptorSetLayout) -> Result<Self, Error> {
        let sets = [set_layout];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
        // SAFETY: the description is complete and lives through the call.
        let layout =
            device.own(unsafe { device.create_pipeline_layout(&info, None) }, "make a layout")?;
        let (passes, programs, pipelines) = Default::default();
        Ok(Self { layout, passes, programs, pipelines, device: device.clone() })
    }

    /// Makes a layer of an image of this format and size into a target. The image must outlive it.
    pub fn target(
        &mut self,
        (image, layer): (vk::Image, u32),
        format: vk::Format,
        size: [u32; 2],
        kind: PassKind,
    ) -> Result<Target, Error> {
        if !self.passes.contains_key(&(format, kind)) {
            self.passes.insert((format, kind), self.create_pass(format, kind)?);
        }
        let view = view(&self.device, image, format, Some(layer))?;
        let (pass, views, vk::Extent2D { width, height }) =
            (self.passes[&(format, kind)].raw, [view.raw], extent(size));
        let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
        // SAFETY: the view has the pass's format and this size.
        let made = unsafe {
            self.device.create_framebuffer(&info.width(width).height(height).layers(1), None)
        };
        Ok(Target {
            framebuffer: self.device.own(made, "make a framebuffer")?,
            pass,
            size,
            _view: view,
        })
    }

    fn create_pass(
        &self,
        format: vk::Format,
        kind: PassKind,
    ) -> Result<Owned<vk::RenderPass>, Error> {
        use vk::{AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stage};
        let (layout, next_stage, next_access) = match kind {
            PassKind::Presented => {
                (Layout::PRESENT_SRC_KHR, Stage::BOTTOM_OF_PIPE, Access::empty())
            }
            PassKind::Copied => {
                (Layout::TRANSFER_SRC_OPTIMAL, Stage::TRANSFER, Access::TRANSFER_READ)
            }
            PassKind::Sampled | PassKind::Continued => {
                (Layout::SHADER_READ_ONLY_OPTIMAL, Stage::FRAGMENT_SHADER, Access::SHADER_READ)
            }
        };
        let (load, first_layout) = match kind {
            PassKind::Continued => (vk::AttachmentLoadOp::LOAD, layout),
            _ => (vk::AttachmentLoadOp::CLEAR, Layout::UNDEFINED),
        };
        let attachments = [vk::AttachmentDescription::default()
            .format(format)
            .samples(vk::SampleCountFlags::TYPE_1)
            .load_op(load)
            .initial_layout(first_layout)
            .store_op(vk::AttachmentStoreOp::STORE)
            .stencil_load_op(vk::AttachmentLoadOp::DONT_CARE)
            .stencil_store_op(vk::AttachmentStoreOp::DONT_CARE)
            .final_layout(layout)];
        let colors = [vk::AttachmentReference::default().layout(Layout::COLOR_ATTACHMENT_OPTIMAL)];
        let subpasses = [vk::SubpassDescription::default().color_attachments(&colors)];
        let dependencies = [
            // An earlier pass may still be sampling the image.
            vk::SubpassDependency::default()
                .src_subpass(vk::SUBPASS_EXTERNAL)
                .src_stage_mask(Stage::COLOR_ATTACHMENT_OUTPUT | Stage::FRAGMENT_SHADER)
                .src_access_mask(Access::COLOR_ATTACHMENT_WRITE)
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
        program: ProgramId,
        blend: BlendState,
    ) -> Result<vk::Pipeline, Error> {
        let key = (pass, program, blend);
        if !self.pipelines.contains_key(&key) {
            self.pipelines.insert(key, self.create_pipeline(pass, program, blend)?);
        }
        Ok(self.pipelines[&key].raw)
    }

    /// Sets a program's SPIR-V. No commands that use its pipelines may be in flight.
    pub fn set_program(&mut self, id: ProgramId, stages: [&[u8]; 2]) -> Result<(), Error> {
        let [vertex, fragment] = stages.map(|spirv| {
            let words = ash::util::read_spv(&mut Cursor::new(spirv)).map_err(Error::new)?;
            let info = vk::ShaderModuleCreateInfo::default().code(&words);
            // SAFETY: naga wrote the SPIR-V, from source that it had validated.
            self.device
                .own(unsafe { self.device.create_shader_module(&info, None) }, "load a shader")
        });
        self.programs.insert(id, [vertex?, fragment?]);
        self.pipelines.retain(|(_, program, _), _| *program != id);
        Ok(())
    }

    fn create_pipeline(
        &self,
        pass: vk::RenderPass,
        program: ProgramId,
        blend: BlendState,
    ) -> Result<Owned<vk::Pipeline>, Error> {
        let unknown = || Error::new(format_args!("a plan names {program:?}, which was never made"));
        let [vertex, fragment] = self.programs.get(&program).ok_or_else(unknown)?;
        let stages =
            [(vk::ShaderStageFlags::VERTEX, vertex), (vk::ShaderStageFlags::FRAGMENT, fragment)]
                .map(|(stage, module)| {
                    vk::PipelineShaderStageCreateInfo::default()
                        .stage(stage)
                        .name(c"main")
                        .module(module.raw)
                });
        let (stride, input_rate) =
            (size_of::<InstanceData>() as u32, vk::VertexInputRate::INSTANCE);
        let buffers = [vk::VertexInputBindingDescription { binding: 0, stride, input_rate }];
        let fields = [0, 1, 2].map(|location| {
            let (format, offset) =
                (vk::Format::R32G32B32A32_UINT, location * size_of::<[u32; 4]>() as u32);
            vk::VertexInputAttributeDescription { location, binding: 0, format, offset }
        });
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
        let attachments = [blend_state(blend)];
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
