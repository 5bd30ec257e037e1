//! The `life-for-two` program.

fn main() -> std::process::ExitCode {
    life_for_two::run(std::env::args_os())
}
