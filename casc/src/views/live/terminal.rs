//! The terminal as a whole screen that gives keys, and as it was before.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, style};
use nix::unistd;

use crate::messages;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    Enter,
    Escape,
    Interrupt,
    Suspend,
    Redraw,
    Letter(char),
}

/// Dropping it gives the terminal back, as does a panic.
pub(super) struct Terminal {
    /// What is on the screen.
    frame: String,
}

/// Whether the terminal is this program's alone. In a pipeline or in the background, another may be reading keys.
pub(crate) fn is_available() -> bool {
    io::stdout().is_terminal()
        && io::stderr().is_terminal()
        && std::env::var_os("TERM").is_some_and(|name| !name.is_empty() && name != "dumb")
        && unistd::tcgetpgrp(io::stdin()) == Ok(unistd::getpgrp())
}

fn give_back() {
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        let (clear, leave) = (Clear(ClearType::All), terminal::LeaveAlternateScreen);
        let _ =
            execute!(io::stderr(), style::ResetColor, clear, terminal::EnableLineWrap, cursor::Show, leave);
        let _ = terminal::disable_raw_mode();
        messages::release();
    }
}

impl Terminal {
    pub(super) fn take() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::Relaxed);
        messages::hold();
        let terminal = Self { frame: String::new() };
        execute!(io::stderr(), terminal::EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
        Ok(terminal)
    }

    /// Shows the rows that `draw` gives for the present width and height, cut to fit.
    pub(super) fn show(&mut self, draw: impl FnOnce(usize, usize) -> Vec<String>) -> io::Result<()> {
        let (height, width) = console::Term::stderr().size();
        let (rows, mut frame) = (draw(width.into(), height.into()), String::new());
        for number in 0..height {
            let row = rows.get(usize::from(number)).map_or("", String::as_str);
            frame += &format!("{}{}", cursor::MoveTo(0, number), super::text::left(row, width.into()));
        }
        // Not after a panic has given the screen back.
        if frame != self.frame && IS_TAKEN.load(Ordering::Relaxed) {
            io::stderr().write_all(frame.as_bytes())?;
            self.frame = frame;
        }
        Ok(())
    }

    /// The keys pressed so far, or else within this time.
    pub(super) fn keys(&mut self, mut wait: Duration) -> io::Result<Vec<Key>> {
        let mut keys = Vec::new();
        while event::poll(std::mem::replace(&mut wait, Duration::from_millis(1)))? {
            if let Event::Key(pressed) = event::read()? {
                // Esc just before another key arrives as Alt with that key.
                keys.extend(pressed.modifiers.contains(KeyModifiers::ALT).then_some(Key::Escape));
                keys.extend(meaning(pressed));
            }
        }
        if !io::stdin().is_terminal() {
            return Err(io::Error::other("the terminal is gone"));
        }
        if keys.contains(&Key::Redraw) {
            self.frame.clear();
        }
        Ok(keys)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// The keys of `less` work too.
fn meaning(key: KeyEvent) -> Option<Key> {
    use KeyCode::*;
    Some(match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
        // A terminal sends the same for Ctrl-\ as for Ctrl-4.
        (Char('c' | '4'), true) => Key::Interrupt,
        (Char('z'), true) => Key::Suspend,
        (Char('l'), true) => Key::Redraw,
        (Enter, _) | (Char('j'), true) => Key::Enter,
        (Char(_), true) => return None,
        (Up | Char('k'), _) => Key::Up,
        (Down | Char('j'), _) => Key::Down,
        (Right | Tab | Char('l'), _) => Key::Right,
        (Left | BackTab | Char('h'), _) => Key::Left,
        (PageUp | Char('b'), _) => Key::PageUp,
        (PageDown | Char(' '), _) => Key::PageDown,
        (Home | Char('g'), _) => Key::Home,
        (End | Char('G'), _) => Key::End,
        (Esc | Backspace, _) => Key::Escape,
        (Char(letter), _) => Key::Letter(letter),
        _ => return None,
    })
}
