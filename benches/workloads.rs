//! `cargo bench` runs the workloads of `--benchmark`, and takes its flags after `--`.

fn main() -> std::process::ExitCode {
    let flags = std::env::args_os().skip(1).filter(|flag| flag != "--bench");
    life_for_two::run(["life-for-two".into(), "--benchmark".into()].into_iter().chain(flags))
}
