//! The WGSL modules. WGSL has no imports, so each is a few files joined.

macro_rules! join {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../../shaders/", $file, ".wgsl"))),+) };
}

/// One variant of the step.
pub fn step(depth: u32, any_rule: bool, edges: u32, workgroup_size: u32) -> String {
    format!(
        "const DEPTH: i32 = {depth};\nconst ANY_RULE = {any_rule};\nconst EDGES = {edges}u;\n\
         const WORKGROUP_SIZE = {workgroup_size}u;\n{}",
        join!("field", "counters", "rules", "edges", "step"),
    )
}

pub const SCHEDULE: &str = join!("field", "counters", "schedule");
pub const SUMMARISE: &str = join!("field", "summarise");
pub const REDUCE: &str = join!("reduce");
pub const DRAW: &str = join!("field", "triangle", "draw");
pub const PRESENT: &str = join!("triangle", "present");
pub const BASELINE: &str = join!("baseline");

/// Validates a module and writes it for DirectX and Metal, which needs no GPU.
#[cfg(test)]
pub fn assert_translates(source: &str) {
    use naga::back::{hlsl, msl};
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty());
    let info = validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));

    let (mut text, options, stages) = (String::new(), hlsl::Options::default(), hlsl::PipelineOptions::default());
    let written = hlsl::Writer::new(&mut text, &options, &stages).write(&module, &info, None).unwrap();
    assert!(written.entry_point_names.iter().all(Result::is_ok), "HLSL: {:?}", written.entry_point_names);
    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let (_, written) = msl::write_string(&module, &info, &options, &msl::PipelineOptions::default()).unwrap();
    assert!(written.entry_point_names.iter().all(Result::is_ok), "MSL: {:?}", written.entry_point_names);
}

#[test]
fn every_fixed_module_translates_to_hlsl_and_msl() {
    [SCHEDULE, SUMMARISE, REDUCE, DRAW, PRESENT, BASELINE].into_iter().for_each(assert_translates);
}
