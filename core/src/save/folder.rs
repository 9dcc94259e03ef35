//! Saves on disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use directories::BaseDirs;

use super::format::MAX_BYTES;
use super::name::{MAX_NAME_LENGTH, check_name, is_device};
use crate::error::{Error, Result};

const FOLDER_VARIABLE: &str = "PHOSPHOR2D_SAVE_DIR";
const LOCK_PAUSE: Duration = Duration::from_millis(2);
const LOCK_TRIES: u32 = 1000;

/// A folder with one file, `NAME.save`, for each save. It is made by the first write.
#[derive(Clone, Debug)]
pub(crate) struct SaveFolder {
    path: PathBuf,
}

impl SaveFolder {
    pub fn for_game(title: &str) -> Result<Self> {
        data_folder(title, "saves", "").map(Self::at)
    }

    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// A save's bytes, or `None` if it does not exist.
    ///
    /// A file over the size limit is cut just past it, for the decoder to refuse like any other bad content.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.file(name)?;
        let mut bytes: Vec<u8> = Vec::new();
        match File::open(&path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Ok(_) => Ok(Some(bytes)),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Err(error) => Err(failure("read", &path, error)),
        }
    }

    /// Replaces a save. Whenever the process or the machine stops, the file is wholly old or wholly new.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result {
        let path = self.file(name)?;
        self.replace(&path, bytes).map_err(|error| failure("write", &path, error))
    }

    /// Renames a save to the first free `NAME.save.bad-N`, and gives that path.
    pub fn set_aside(&self, name: &str) -> Result<String> {
        let path = self.file(name)?;
        let aside = self.move_aside(&path).map_err(|error| failure("set aside", &path, error))?;
        Ok(aside.display().to_string())
    }

    /// The names of the saves in it.
    pub fn names(&self) -> Result<Vec<String>> {
        let entries = match self.path.read_dir() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Vec::new());
            }
            listed => listed.map_err(|error| failure("list", &self.path, error))?,
        };
        let name = |entry: fs::DirEntry| Some(entry.file_name().to_str()?.strip_suffix(".save")?.to_owned());
        Ok(entries.flatten().filter_map(name).filter(|name| check_name(name).is_ok()).collect())
    }

    fn file(&self, name: &str) -> Result<PathBuf> {
        check_name(name)?;
        Ok(self.path.join(format!("{name}.save")))
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let new_folders = self.path.ancestors().take_while(|folder| !folder.exists()).count();
        fs::create_dir_all(&self.path)?;
        let _turn = self.lock()?;
        // One fixed name, so that killed writers leave no pile of these behind.
        let draft = path.with_extension("save.tmp");
        let _ = fs::remove_file(&draft);
        let written =
            File::create_new(&draft).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
        written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))?;
        self.path.ancestors().take(new_folders + 1).for_each(sync_folder);
        Ok(())
    }

    fn move_aside(&self, path: &Path) -> io::Result<PathBuf> {
        let _turn = self.lock()?;
        let mut number: u64 = 1;
        loop {
            let aside = path.with_extension(format!("save.bad-{number}"));
            // Renaming overwrites, so the name is claimed first with an empty file.
            match File::create_new(&aside).map(drop) {
                Ok(()) => {
                    fs::rename(path, &aside).inspect_err(|_| drop(fs::remove_file(&aside)))?;
                    sync_folder(&self.path);
                    return Ok(aside);
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(error),
            }
        }
    }

    /// Makes two copies of a game take turns, until the result is dropped or its process dies.
    fn lock(&self) -> io::Result<File> {
        let file = File::options().write(true).create(true).truncate(false).open(self.path.join(".lock"))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                // Some file systems have no locks, and saving there is better than not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
        Err(io::Error::other("another program has held the lock on the folder for two seconds"))
    }
}

/// `TITLE/usual` in the platform's data folder, unless `PHOSPHOR2D_SAVE_DIR` names a folder: then `chosen` in that.
pub(crate) fn data_folder(title: &str, usual: &str, chosen: &str) -> Result<PathBuf> {
    let path = match std::env::var_os(FOLDER_VARIABLE).filter(|path| !path.is_empty()) {
        Some(folder) => Some(Path::new(&folder).join(chosen).components().collect()),
        None => BaseDirs::new().map(|folders| folders.data_dir().join(folder_name(title)).join(usual)),
    };
    path.ok_or_else(|| Error::new(format!("there is no home folder for {usual}; set {FOLDER_VARIABLE}")))
}

/// Makes a rename survive a power cut, where the platform can: Windows does not open folders this way.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

fn failure(action: &str, path: &Path, error: io::Error) -> Error {
    Error::from(error).context(format!("cannot {action} {}", path.display()))
}

/// The title's words in lower case, joined by hyphens. Changing this rule would lose players their saves.
pub(super) fn folder_name(title: &str) -> String {
    let lower = title.to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-");
    if name.is_empty() || name.len() > MAX_NAME_LENGTH || is_device(&name) {
        return format!("game-{:08x}", crc32fast::hash(title.as_bytes()));
    }
    name
}
