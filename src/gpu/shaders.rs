//! The WGSL modules. WGSL has no imports, so each is a few files joined.
//!
//! benches/shader-cost builds this file too, so it uses nothing else of the crate.

/// The far view is refreshed in blocks of one texel by this many rows.
pub const BLOCK_ROWS: u32 = 64;
/// Totals are spread over buckets, so that none overflows and neighbouring threads do not queue.
pub const BUCKETS: usize = 32;
/// Sweeps in one submission, at most.
pub const MOST_SWEEPS: usize = 128;
/// Generations in one sweep, at most.
pub const DEEPEST: u32 = 7;
/// How far a change can matter before the next sweep ends: the two deepest sweeps, less two.
const REACH: u32 = 2 * DEEPEST - 2;

macro_rules! join {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../../shaders/", $file, ".wgsl"))),+) };
}

/// What every module that reads a field starts with.
fn field() -> String {
    format!(
        "const BLOCK_ROWS = {BLOCK_ROWS}u;\nconst BUCKETS = {BUCKETS}u;\nconst MOST_SWEEPS = {MOST_SWEEPS}u;\n\
         const DEEPEST = {DEEPEST}u;\nconst REACH = {REACH};\n{}",
        join!("field")
    )
}

/// Mirrors the constants in shaders/edges.wgsl.
#[derive(Clone, Copy, Debug)]
pub enum Border {
    AlignedTorus,
    RaggedTorus,
    Plane,
}

/// One variant of the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    /// Generations in one sweep.
    pub depth: u32,
    /// Follows the masks in the uniform, rather than taking the short circuit for B3/S23.
    pub any_rule: bool,
}

impl Kernel {
    /// The shallowest first. Those for B3/S23 are all odd: two sweeps then always span an even number of
    /// generations, so a tile of period two finds its next state already in the destination and can sleep.
    pub const ALL: [Self; 8] = [
        Self::life(1),
        Self::any_rule(1),
        Self::any_rule(2),
        Self::life(3),
        Self::any_rule(3),
        Self::any_rule(4),
        Self::life(DEEPEST),
        Self::any_rule(DEEPEST),
    ];

    pub const fn life(depth: u32) -> Self {
        Self { depth, any_rule: false }
    }

    pub const fn any_rule(depth: u32) -> Self {
        Self { depth, any_rule: true }
    }

    /// The tables of more than two generations overflow a GPU's scalar registers.
    pub fn suits_hardware(self) -> bool {
        !self.any_rule || self.depth <= 2
    }

    /// The rows in one round of the main loop. A kernel of one stage has room for more.
    pub fn rows_a_round(self) -> u32 {
        if self == Self::any_rule(1) { 6 } else { 2 }
    }

    pub fn source(self, border: Border, workgroup_size: u32) -> String {
        let Self { depth, any_rule } = self;
        format!(
            "const DEPTH: i32 = {depth};\nconst ANY_RULE = {any_rule};\nconst EDGES = {}u;\n\
             const ROWS_A_ROUND = {};\nconst WORKGROUP_SIZE = {workgroup_size}u;\n{}{}",
            border as u32,
            self.rows_a_round(),
            field(),
            join!("counters", "house_rules", "stage", "edges", "step"),
        )
    }
}

/// The far view's pass, for the levels from `finest_level` on.
pub fn summarise(finest_level: usize) -> String {
    format!(
        "const FINEST_LEVEL = {finest_level};\n{}{}",
        field(),
        join!("summarise")
    )
}

pub fn schedule() -> String {
    field() + join!("counters", "schedule")
}

pub fn survey() -> String {
    field() + join!("survey")
}

pub fn draw() -> String {
    field() + join!("triangle", "draw")
}

pub const REDUCE: &str = join!("reduce");

pub const PRESENT: &str = join!("triangle", "present");
pub const COPY: &str = join!("copy");
pub const BASELINE: &str = join!("baseline");

/// Validates a module and writes it for DirectX and Metal, which needs no GPU.
#[cfg(test)]
pub fn assert_translates(source: &str) {
    use naga::back::{hlsl, msl};
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty());
    let info = validator
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));

    let (mut text, options, stages) = (
        String::new(),
        hlsl::Options::default(),
        hlsl::PipelineOptions::default(),
    );
    let written = hlsl::Writer::new(&mut text, &options, &stages)
        .write(&module, &info, None)
        .unwrap();
    assert!(
        written.entry_point_names.iter().all(Result::is_ok),
        "HLSL: {:?}",
        written.entry_point_names
    );
    let options = msl::Options {
        lang_version: (2, 0),
        ..Default::default()
    };
    let (_, written) = msl::write_string(&module, &info, &options, &msl::PipelineOptions::default()).unwrap();
    assert!(
        written.entry_point_names.iter().all(Result::is_ok),
        "MSL: {:?}",
        written.entry_point_names
    );
}

/// Checks that a Rust struct has the members of its WGSL namesake, in order and at the same offsets.
#[cfg(test)]
macro_rules! assert_mirrors {
    ($source:expr, $name:literal, $rust:ty, [$($member:ident),+]) => {
        let module = naga::front::wgsl::parse_str($source).unwrap();
        let (_, found) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some($name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("not a struct") };
        let offsets: Vec<_> = members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        assert_eq!(offsets, [$((stringify!($member), std::mem::offset_of!($rust, $member))),+]);
        assert!(*span as usize <= size_of::<$rust>());
    };
}
#[cfg(test)]
pub(crate) use assert_mirrors;

#[test]
fn every_fixed_module_translates_to_hlsl_and_msl() {
    for source in [
        &schedule(),
        &survey(),
        &summarise(0),
        &summarise(2),
        REDUCE,
        &draw(),
        PRESENT,
        COPY,
        BASELINE,
    ] {
        assert_translates(source);
    }
}
