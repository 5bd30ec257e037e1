pub fn run(_: &super::args::Cli) -> anyhow::Result<()> {
    anyhow::bail!("this build has no window: use simulate or --benchmark")
}
