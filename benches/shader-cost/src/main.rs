//! What the scripts beside it need from Rust. kernels.py drives it.
//!
//! | Arguments | What it prints |
//! |---|---|
//! | `list` | A line of JSON for each kernel that hardware may be given |
//! | `wgsl NUMBER GATES` | One of those kernels, with `two-input` or `three-input` gates |
//! | `hlsl` | The WGSL on standard input as HLSL |
//! | `radeon` | What Mesa's Radeon compiler says of it. No GPU is needed: `RADV_FORCE_FAMILY` names the chip |

#[allow(dead_code, reason = "only the step is measured")]
#[path = "../../../src/engine/device/shaders.rs"]
mod shaders;
#[allow(dead_code, unused_imports, reason = "only the WGSL is written")]
#[path = "../../../src/life/circuit/mod.rs"]
mod circuit;
/// The shaders look for the circuits where the game has them.
mod life {
    pub(crate) use crate::circuit;
}

use std::error::Error;

use ash::vk;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, ImageClass, Module, TypeInner};
use shaders::{Border, Kernel, Variant};

fn main() -> Result<(), Box<dyn Error>> {
    let on_hardware =
        |border| Kernel::all().filter(|kernel| kernel.suits_hardware()).map(move |kernel| (kernel, border));
    let mut kernels = Border::ALL.into_iter().flat_map(on_hardware);
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["list"] => {
            for (Kernel { depth, logic }, border) in kernels {
                println!(r#"{{"depth": {depth}, "rules": "{logic}", "border": "{border:?}"}}"#);
            }
        }
        ["wgsl", number, gates] => {
            let (kernel, border) = kernels.nth(number.parse()?).ok_or("there is no such kernel")?;
            let three_input_gates = gates == "three-input" && kernel.can_have_three_input_gates();
            print!("{}", Variant { kernel, border, workgroup_size: 64, three_input_gates }.source());
        }
        ["hlsl"] => print_hlsl(read_module()?)?,
        ["radeon"] => print_radeon_cost(read_module()?)?,
        _ => return Err("give list, wgsl, hlsl or radeon".into()),
    }
    Ok(())
}

fn read_module() -> Result<(Module, ModuleInfo), Box<dyn Error>> {
    let module = naga::front::wgsl::parse_str(&std::io::read_to_string(std::io::stdin())?)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    Ok((module, info))
}

fn print_hlsl((module, info): (Module, ModuleInfo)) -> Result<(), Box<dyn Error>> {
    use naga::back::hlsl;
    // With the checks that wgpu adds.
    let options =
        hlsl::Options { shader_model: hlsl::ShaderModel::V6_0, force_loop_bounding: true, ..Default::default() };
    let mut text = String::new();
    hlsl::Writer::new(&mut text, &options, &hlsl::PipelineOptions::default()).write(&module, &info, None)?;
    print!("{text}");
    Ok(())
}

fn print_radeon_cost((module, info): (Module, ModuleInfo)) -> Result<(), Box<dyn Error>> {
    // With the checks that wgpu adds.
    let mut options = naga::back::spv::Options {
        lang_version: (1, 3),
        fake_missing_bindings: true,
        force_loop_bounding: true,
        ..Default::default()
    };
    options.bounds_check_policies.index = naga::proc::BoundsCheckPolicy::Restrict;
    let code = naga::back::spv::write_vec(&module, &info, &options, None)?;
    let entry_point = std::ffi::CString::new(module.entry_points[0].name.clone())?;

    let mut sets = vec![Vec::new(); 4];
    for (_, variable) in module.global_variables.iter() {
        let Some(place) = &variable.binding else { continue };
        let kind = match (variable.space, &module.types[variable.ty].inner) {
            (AddressSpace::Uniform, _) => vk::DescriptorType::UNIFORM_BUFFER,
            (AddressSpace::Storage { .. }, _) => vk::DescriptorType::STORAGE_BUFFER,
            (_, TypeInner::Image { class: ImageClass::Storage { .. }, .. }) => vk::DescriptorType::STORAGE_IMAGE,
            _ => vk::DescriptorType::SAMPLED_IMAGE,
        };
        let binding = vk::DescriptorSetLayoutBinding::default().binding(place.binding).descriptor_type(kind);
        sets[place.group as usize].push(binding.descriptor_count(1).stage_flags(vk::ShaderStageFlags::COMPUTE));
    }

    // SAFETY: plain Vulkan calls on objects that live until the process ends. Nothing is submitted.
    unsafe {
        let entry = ash::Entry::load()?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_2);
        let instance =
            entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
        let chip = *instance.enumerate_physical_devices()?.first().ok_or("no device: set RADV_FORCE_FAMILY")?;
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let extensions = [ash::khr::pipeline_executable_properties::NAME.as_ptr()];
        let mut feature =
            vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR::default().pipeline_executable_info(true);
        let request = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&extensions);
        let device = instance.create_device(chip, &request.push_next(&mut feature), None)?;

        let layout_of = |set: &Vec<_>| {
            device.create_descriptor_set_layout(&vk::DescriptorSetLayoutCreateInfo::default().bindings(set), None)
        };
        let layouts = sets.iter().map(layout_of).collect::<Result<Vec<_>, _>>()?;
        let layout =
            device.create_pipeline_layout(&vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts), None)?;
        let shader = device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&code), None)?;
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(shader)
            .name(&entry_point);
        let request = vk::ComputePipelineCreateInfo::default()
            .flags(vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR)
            .stage(stage)
            .layout(layout);
        let pipeline = device
            .create_compute_pipelines(vk::PipelineCache::null(), &[request], None)
            .map_err(|(_, error)| error)?[0];

        let statistics = ash::khr::pipeline_executable_properties::Device::new(&instance, &device);
        for figure in statistics
            .get_pipeline_executable_statistics(&vk::PipelineExecutableInfoKHR::default().pipeline(pipeline))?
        {
            println!("{}: {}", figure.name_as_c_str()?.to_string_lossy(), figure.value.u64);
        }
    }
    Ok(())
}
