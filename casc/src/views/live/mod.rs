//! The live view: a run on the whole of a terminal. It reads only the run's folder, so the organiser who runs it and a
//! spectator see the same.

mod pager;
mod panes;
mod race;
mod screen;
mod terminal;
mod text;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::standings::Rules;
use race::Race;
use screen::Screen;
pub(crate) use terminal::is_available;
use terminal::{Key, Terminal};

/// The time between looks at the clock, the terminal's size and the wish to stop.
const TICK: Duration = Duration::from_millis(100);

/// Shows the run in a folder until `stop` is set, the viewer leaves, or the program is sent to the background.
/// `leaving` is a word for what `q` does.
pub(crate) fn show(folder: &Path, rules: Rules, leaving: &'static str, stop: &AtomicBool) -> Result<()> {
    let (mut race, mut screen) = (Race::open(folder, rules)?, Screen::new(leaving));
    while is_available() {
        let Some(signal) = interact(&mut race, &mut screen, stop)? else { break };
        // As the terminal would have done: to the whole job, now that the screen is given back.
        kill(Pid::from_raw(0), signal)?;
        if signal == Signal::SIGINT {
            break;
        }
    }
    Ok(())
}

/// Gives the signal that the viewer asked for, if that is what ended it.
fn interact(race: &mut Race, screen: &mut Screen, stop: &AtomicBool) -> Result<Option<Signal>> {
    let mut terminal = Terminal::take()?;
    while !stop.load(Ordering::Relaxed) {
        race.refresh()?;
        terminal.show(|width, height| screen.draw(race, width, height))?;
        for key in terminal.keys(TICK)? {
            match key {
                Key::Interrupt => return Ok(Some(Signal::SIGINT)),
                Key::Suspend => return Ok(Some(Signal::SIGTSTP)),
                _ if !screen.press(key, race) => return Ok(None),
                _ => {}
            }
        }
    }
    Ok(None)
}
