//! Gives the programs of the Windows download their icon and version. A plain build does nothing here.

fn main() {
    println!("cargo::rerun-if-changed=assets/download/icon.ico");
    #[cfg(feature = "download")]
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon("assets/download/icon.ico");
        resources.set("ProductName", "Life for Two");
        resources.set("FileDescription", "Life for Two");
        resources
            .compile()
            .expect("the download needs a resource compiler: rc.exe, or MinGW's windres");
    }
}
