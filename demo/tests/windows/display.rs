//! An X server for one test, and what a player can see and do there.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use phosphor2d::testing::check_agreement;
use phosphor2d::{Color, Image, Region, UVec2, uvec2};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, CreateWindowAux, MapState, PropMode, WindowClass};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::process::{Process, new_folder, run, text_of, wait_for, wait_until_equal};

pub const SCREEN: UVec2 = uvec2(1280, 800);

/// No key or pointer bindings, so that every input reaches the game.
const OPENBOX_SETTINGS: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>no</animateIconify></theme>
  <placement><policy>Smart</policy><center>yes</center></placement>
</openbox_config>"#;

pub struct Display {
    /// The value of `DISPLAY`.
    pub name: String,
    connection: RustConnection,
    root: u32,
    folder: PathBuf,
    manager: Option<Process>,
    server: Process,
}

impl Display {
    /// A server with no window manager, which is enough to draw in.
    pub fn bare() -> Self {
        Self::with_options(&[])
    }

    /// A server with a window manager, for focus, closing, minimising and fullscreen.
    pub fn managed() -> Self {
        Self::bare().with_manager()
    }

    pub fn with_options(options: &[&str]) -> Self {
        let folder = new_folder("display");
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0"]);
        command.arg(format!("{}x{}x24", SCREEN.x, SCREEN.y)).arg("-fbdir").arg(&folder).args(options);
        command.stdout(File::create(folder.join("number")).unwrap()).stderr(File::create(folder.join("log")).unwrap());
        let server = Process::start(&mut command);
        let name = wait_for("Xvfb to start", || {
            let number = text_of(&folder.join("number"));
            number.strip_suffix('\n').map(|number| format!(":{number}")).ok_or_else(|| text_of(&folder.join("log")))
        });
        let (connection, screen) = RustConnection::connect(Some(&name)).unwrap();
        let root = connection.setup().roots[screen].root;
        let display = Self { name, connection, root, folder, manager: None, server };
        // Out of the pictures.
        display.xdotool(&format!("mousemove {} {}", SCREEN.x - 1, SCREEN.y - 1));
        display
    }

    pub fn with_manager(mut self) -> Self {
        let (settings, ready) = (self.folder.join("openbox.xml"), self.folder.join("ready"));
        fs::write(&settings, OPENBOX_SETTINGS).unwrap();
        let mut command = self.command("openbox");
        // It runs this command in its home folder, once it manages windows.
        command.args(["--sm-disable", "--startup", "touch ready", "--config-file"]).arg(settings);
        self.manager = Some(Process::start(command.stdout(Stdio::null()).stderr(Stdio::null())));
        wait_until_equal("openbox to start", true, || ready.exists());
        self
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name).env("LC_ALL", "C.UTF-8");
        command.envs(["HOME", "XDG_CACHE_HOME"].map(|name| (name, &self.folder))).current_dir(&self.folder);
        command
    }

    pub fn xdotool(&self, words: &str) {
        run(self.command("xdotool").args(words.split_whitespace()));
    }

    pub fn set_layout(&self, layout: &str) {
        run(self.command("setxkbmap").arg(layout));
    }

    /// Sets X resources, as a desktop does for its display scale.
    pub fn set_resources(&self, resources: &str) {
        let property = AtomEnum::RESOURCE_MANAGER;
        let bytes = resources.as_bytes();
        let set = self.connection.change_property8(PropMode::REPLACE, self.root, property, AtomEnum::STRING, bytes);
        set.unwrap().check().unwrap();
    }

    /// The window that has the focus under the window manager, once it has a title that starts so.
    pub fn window(&self, title: &str) -> Window<'_> {
        wait_for("the game's window to get the focus", || {
            let window = Window { display: self, id: self.active_window() };
            let found = window.title();
            if found.starts_with(title) && window.is_shown() { Ok(window) } else { Err(format!("{found:?} has it")) }
        })
    }

    /// Opens a small window in a corner, which takes the focus.
    pub fn open_other_window(&self) {
        let connection = &self.connection;
        let id = self.connection.generate_id().unwrap();
        let class = WindowClass::INPUT_OUTPUT;
        let options = CreateWindowAux::new();
        connection.create_window(0, id, self.root, 0, 0, 20, 20, 0, class, 0, &options).unwrap();
        connection.map_window(id).unwrap().check().unwrap();
        let other = Window { display: self, id };
        wait_until_equal("the other window to show", true, || other.is_shown());
        other.activate();
    }

    fn active_window(&self) -> u32 {
        words(&self.property(self.root, "_NET_ACTIVE_WINDOW")).first().copied().unwrap_or(0)
    }

    fn atom(&self, name: &str) -> Atom {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn property(&self, window: u32, name: &str) -> Vec<u8> {
        let request = self.connection.get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 1 << 20);
        request.unwrap().reply().map(|reply| reply.value).unwrap_or_default()
    }

    /// Part of the screen, with the pointer, from the XWD file that the server draws in.
    fn picture(&self, area: Region) -> Image {
        const COLOR_ENTRY_BYTES: usize = 12;
        let file = fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (header_bytes, row_bytes, color_entries) = (field(0), field(12), field(19));
        let pixels = &file[header_bytes + color_entries * COLOR_ENTRY_BYTES..];
        Image::from_fn(area.size().x, area.size().y, |x, y| {
            let at = (area.corner() + uvec2(x, y)).min(SCREEN - 1);
            let pixel = &pixels[at.y as usize * row_bytes + at.x as usize * 4..];
            Color::rgb(pixel[2], pixel[1], pixel[0])
        })
    }
}

impl Drop for Display {
    /// Asks the server to end, since one that is killed leaves its socket behind.
    fn drop(&mut self) {
        self.manager = None;
        let asked = Command::new("sh").args(["-c", "kill $0", &self.server.0.id().to_string()]).status();
        if asked.is_ok_and(|status| status.success()) {
            let _ = self.server.0.wait();
        }
    }
}

#[derive(Clone, Copy)]
pub struct Window<'a> {
    display: &'a Display,
    pub id: u32,
}

impl Window<'_> {
    pub fn title(&self) -> String {
        String::from_utf8_lossy(&self.display.property(self.id, "_NET_WM_NAME")).into_owned()
    }

    /// Each icon's width, height and ARGB pixels.
    pub fn icons(&self) -> Vec<u32> {
        words(&self.display.property(self.id, "_NET_WM_ICON"))
    }

    pub fn is_fullscreen(&self) -> bool {
        words(&self.display.property(self.id, "_NET_WM_STATE")).contains(&self.display.atom("_NET_WM_STATE_FULLSCREEN"))
    }

    fn is_shown(&self) -> bool {
        let attributes = self.display.connection.get_window_attributes(self.id).unwrap().reply();
        attributes.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
    }

    /// Its place on the screen.
    pub fn area(&self) -> Region {
        let Display { connection, root, .. } = self.display;
        let size = connection.get_geometry(self.id).unwrap().reply().unwrap();
        let corner = connection.translate_coordinates(self.id, *root, 0, 0).unwrap().reply().unwrap();
        Region::new(corner.dst_x.max(0) as u32, corner.dst_y.max(0) as u32, size.width.into(), size.height.into())
    }

    /// What the screen shows in its place.
    pub fn picture(&self) -> Image {
        self.display.picture(self.area())
    }

    #[track_caller]
    pub fn wait_for_picture(&self, expected: &Image) {
        wait_for("the window to show the right picture", || {
            check_agreement(&self.picture(), expected).map_err(|error| error.to_string())
        });
    }

    /// Moves the pointer to a pixel of the window.
    pub fn point_at(&self, x: u32, y: u32) {
        let at = self.area().corner() + uvec2(x, y);
        self.display.xdotool(&format!("mousemove {} {}", at.x, at.y));
    }

    /// Resizes it, near the screen's corner so that all of it stays in sight.
    pub fn resize(&self, width: u32, height: u32) {
        // Static gravity, which is 10, places the window itself and not its frame.
        self.wmctrl("-r", &["-e", &format!("10,40,40,{width},{height}")]);
        // The window manager moves and resizes in separate steps, and `point_at` needs both to be done.
        wait_until_equal("the window's area", Region::new(40, 40, width, height), || self.area());
    }

    pub fn activate(&self) {
        self.wmctrl("-a", &[]);
        wait_until_equal("the active window", self.id, || self.display.active_window());
    }

    pub fn minimize(&self) {
        self.display.xdotool(&format!("windowminimize {}", self.id));
    }

    /// As the player would, through the window manager.
    pub fn set_fullscreen(&self, on: bool) {
        self.wmctrl("-r", &["-b", if on { "add,fullscreen" } else { "remove,fullscreen" }]);
    }

    /// As its close button does.
    pub fn close(&self) {
        self.wmctrl("-c", &[]);
    }

    fn wmctrl(&self, action: &str, more: &[&str]) {
        run(self.display.command("wmctrl").args(["-i", action, &self.id.to_string()]).args(more));
    }
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect()
}
