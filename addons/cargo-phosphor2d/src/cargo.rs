//! Asking Cargo about a workspace, and having it build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::Result;

#[derive(Deserialize)]
pub struct Workspace {
    pub packages: Vec<Package>,
    pub target_directory: PathBuf,
    pub workspace_root: PathBuf,
}

#[derive(Deserialize)]
pub struct Package {
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    default_run: Option<String>,
}

#[derive(Deserialize)]
pub struct Target {
    name: String,
    pub src_path: PathBuf,
}

/// A crate that a build has compiled, or found fresh.
#[derive(Deserialize)]
pub struct Artifact {
    package_id: String,
    pub manifest_path: PathBuf,
    pub target: Target,
    executable: Option<PathBuf>,
}

impl Artifact {
    /// Whether its source is in a folder of the user's, not from a registry or git.
    pub fn is_local(&self) -> bool {
        self.package_id.starts_with("path+")
    }
}

pub struct Build {
    pub artifacts: Vec<Artifact>,
    pub succeeded: bool,
}

pub struct Program<'a> {
    pub path: &'a Path,
    /// Its package's.
    pub folder: &'a Path,
}

impl Workspace {
    /// The one that `cargo build` with these options works on.
    pub fn find(options: &[OsString]) -> Result<Self> {
        let mut command = cargo();
        command.args(["metadata", "--no-deps", "--format-version=1"]);
        for (index, option) in options.iter().enumerate() {
            if option.to_string_lossy().starts_with("--manifest-path") {
                command.args(options[index..].iter().take(if option == "--manifest-path" { 2 } else { 1 }));
            }
        }
        let output = command.output()?;
        if !output.status.success() {
            return Err("Cargo cannot read the game's package".into());
        }
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    /// The program of a build that `cargo run` would choose.
    pub fn program<'a>(&self, build: &'a Build) -> Result<Program<'a>> {
        let mut programs: Vec<&Artifact> = build.artifacts.iter().filter(|built| built.executable.is_some()).collect();
        let is_default = |built: &Artifact| {
            self.packages.iter().any(|package| package.default_run.as_ref() == Some(&built.target.name))
        };
        if programs.iter().any(|built| is_default(built)) {
            programs.retain(|built| is_default(built));
        }
        if let [Artifact { executable: Some(path), manifest_path, .. }] = programs[..] {
            return Ok(Program { path, folder: manifest_path.parent().unwrap_or(manifest_path) });
        }
        let mut names: Vec<&str> = programs.iter().map(|built| built.target.name.as_str()).collect();
        names.sort_unstable();
        Err(format!("the build must make one program, and makes {names:?}; choose with --bin or --example").into())
    }
}

/// The compiler's messages go to the terminal.
pub fn build(options: &[OsString]) -> Result<Build> {
    let output = cargo().args(["build", "--message-format=json-render-diagnostics"]).args(options).output()?;
    let artifacts = output.stdout.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
    Ok(Build { artifacts: artifacts.collect(), succeeded: output.status.success() })
}

fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.stderr(Stdio::inherit());
    command
}
