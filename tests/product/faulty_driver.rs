//! Building tests/drivers/faulty.c, and telling it how to misbehave.

use std::ffi::OsString;
use std::fs;
use std::process::Command;

use crate::fixture;

/// The only Vulkan driver that a program sees, once it has been given [`variables`](Self::variables).
pub struct FaultyDriver {
    folder: tempfile::TempDir,
}

impl FaultyDriver {
    pub fn with(faults: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("faulty.so");
        let mut compiler = Command::new("cc");
        compiler
            .args(["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", "-o"])
            .arg(&library);
        let status = compiler.arg(fixture("drivers/faulty.c")).status();
        assert!(
            status.is_ok_and(|status| status.success()),
            "the faulty driver needs gcc and libvulkan-dev: run tests/run.sh"
        );
        let manifest = serde_json::json!({
            "file_format_version": "1.0.0",
            "ICD": { "library_path": library, "api_version": "1.1.230" },
        });
        fs::write(folder.path().join("faulty.json"), manifest.to_string()).unwrap();
        let driver = Self { folder };
        for fault in faults {
            driver.add(fault, "");
        }
        driver
    }

    pub fn add(&self, fault: &str, value: &str) {
        // The driver may be reading the file, and must not find it empty.
        let draft = self.folder.path().join("draft");
        fs::write(&draft, value).unwrap();
        fs::rename(draft, self.folder.path().join(fault)).unwrap();
    }

    pub fn mend(&self, fault: &str) {
        fs::remove_file(self.folder.path().join(fault)).unwrap();
    }

    /// How many times any process has loaded it.
    pub fn loads(&self) -> usize {
        fs::read_to_string(self.folder.path().join("loads"))
            .unwrap_or_default()
            .lines()
            .count()
    }

    pub fn variables(&self) -> Vec<(&'static str, OsString)> {
        let folder = self.folder.path();
        vec![
            ("FAULTY_DRIVER", folder.into()),
            ("VK_ICD_FILENAMES", folder.join("faulty.json").into()),
        ]
    }
}
