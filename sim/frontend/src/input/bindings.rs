//! The mapping from keys to actions, and the parser of `keys.txt`.

use anyhow::{Context, Result, bail, ensure};
use tiltcade::Direction::{Down, Left, Right, Up};
use tiltcade_emulator::script::Key;

use super::event::Action::{self, Play, Use};
use super::event::{Control, Tool};

/// The canonical name of a physical key position: its label on a US keyboard.
pub type KeyName = &'static str;

/// Each action's name in the file, and its default keys.
const DEFAULTS: [(&str, Action, &[KeyName]); 20] = [
    ("up", Play(Control::Arrow(Up)), &["Up", "W"]),
    ("left", Play(Control::Arrow(Left)), &["Left", "A"]),
    ("down", Play(Control::Arrow(Down)), &["Down", "S"]),
    ("right", Play(Control::Arrow(Right)), &["Right", "D"]),
    ("a", Play(Control::Primary), &["Space"]),
    ("b", Play(Control::Key(Key::B)), &["B"]),
    ("c", Play(Control::Key(Key::C)), &["C"]),
    ("choose", Play(Control::Choose), &["Return", "Keypad Enter"]),
    ("pause", Play(Control::Pause), &["Escape"]),
    ("help", Use(Tool::Help), &["F1"]),
    ("inspector", Use(Tool::Inspector), &["F2"]),
    ("overlay", Use(Tool::Overlay), &["F3"]),
    ("board", Use(Tool::NextBoard), &["F4"]),
    ("freeze", Use(Tool::Freeze), &["F5", "P"]),
    ("step", Use(Tool::Step), &["F6", "."]),
    ("slow", Use(Tool::Slow), &["F7", "M"]),
    ("rewind", Use(Tool::Rewind), &["F8", "Backspace"]),
    ("gif", Use(Tool::Gif), &["F9"]),
    ("quit", Use(Tool::Quit), &["F10"]),
    ("screenshot", Use(Tool::Screenshot), &["F12"]),
];

/// Common alternative names, and names for the keys whose symbols are syntax in the file.
const ALIASES: [(&str, KeyName); 5] =
    [("Enter", "Return"), ("Esc", "Escape"), ("Comma", ","), ("Period", "."), ("Equals", "=")];

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<(KeyName, Action)>);

impl Default for Bindings {
    fn default() -> Self {
        let pair_keys = |(_, action, keys): (_, _, &'static [KeyName])| {
            keys.iter().map(move |&key| (key, action))
        };
        Self(DEFAULTS.into_iter().flat_map(pair_keys).collect())
    }
}

impl Bindings {
    /// Applies the lines of `text` to the defaults. `resolve_key` returns the canonical form of a
    /// key name in any letter case, or `None` if the platform has no such key.
    pub fn parse(text: &str, resolve_key: fn(&str) -> Option<KeyName>) -> Result<Self> {
        let (mut bindings, mut listed_actions) = (Self(Vec::new()), Vec::new());
        for (line, line_number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let line = line.split('#').next().unwrap_or_default().trim();
            if !line.is_empty() {
                bindings
                    .parse_line(line, &mut listed_actions, resolve_key)
                    .with_context(|| format!("line {line_number}"))?;
            }
        }
        let mut defaults = Self::default().0;
        defaults.retain(|&(key, action)| {
            !listed_actions.contains(&action) && bindings.find_action(key).is_none()
        });
        bindings.0.extend(defaults);
        Ok(bindings)
    }

    fn parse_line(
        &mut self,
        line: &str,
        listed_actions: &mut Vec<Action>,
        resolve_key: fn(&str) -> Option<KeyName>,
    ) -> Result<()> {
        let Some((name, keys)) = line.split_once('=') else {
            bail!("expected an action and its keys, as in `up = I, Up`");
        };
        let name = name.trim();
        let Some(&(_, action, _)) = DEFAULTS.iter().find(|row| row.0.eq_ignore_ascii_case(name))
        else {
            let action_names = DEFAULTS.map(|row| row.0).join(", ");
            bail!("unknown action {name:?}; the actions are {action_names}");
        };
        ensure!(
            !listed_actions.contains(&action),
            "{name:?} already has a line; list all its keys there"
        );
        listed_actions.push(action);
        for name in keys.split_terminator(',').map(str::trim) {
            ensure!(!name.is_empty(), "a key's name is missing; the , key is called Comma");
            let alias = ALIASES.iter().find(|alias| alias.0.eq_ignore_ascii_case(name));
            let Some(key) = alias.map(|alias| alias.1).or_else(|| resolve_key(name)) else {
                bail!(
                    "unknown key {name:?}; name it as on a US keyboard: Q, F5, Left Shift, Comma"
                );
            };
            ensure!(self.find_action(key).is_none(), "the key {name:?} is given twice");
            self.0.push((key, action));
        }
        Ok(())
    }

    /// Returns the action of the key with the canonical name `key`.
    pub fn find_action(&self, key: &str) -> Option<Action> {
        self.0.iter().find(|pair| pair.0 == key).map(|pair| pair.1)
    }

    /// The display names of the keys that are bound to `action`.
    pub(crate) fn key_labels(&self, action: Action) -> impl Iterator<Item = &'static str> {
        let to_label =
            |key| ALIASES.iter().find(|alias| alias.1 == key).map_or(key, |alias| alias.0);
        self.0.iter().filter(move |pair| pair.1 == action).map(move |pair| to_label(pair.0))
    }

    pub(crate) fn first_key_label(&self, action: Action) -> &'static str {
        self.key_labels(action).next().unwrap_or("no key")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_text(text: &str) -> Result<Bindings> {
        Bindings::parse(text, |name| {
            ["I", "J", "K", "P"].into_iter().find(|key| key.eq_ignore_ascii_case(name))
        })
    }

    #[test]
    fn a_line_replaces_its_actions_keys_and_unbinds_them_from_other_actions() {
        let bindings = parse_text("up = I, P\nquit =").unwrap();
        let up = Some(Play(Control::Arrow(Up)));
        let actions = ["I", "P", "W", "F10", "F5"].map(|key| bindings.find_action(key));
        assert_eq!(actions, [up, up, None, None, Some(Use(Tool::Freeze))]);
    }

    #[test]
    fn a_syntax_error_reports_its_line() {
        for (text, expected) in [
            ("\njump = J", "line 2: unknown action \"jump\""),
            ("up = Banana", "line 1: unknown key \"Banana\""),
            ("up I", "line 1: expected an action"),
            ("up = I\ndown = i", "line 2: the key \"i\" is given twice"),
            ("up = I\nup = K", "line 2: \"up\" already has a line"),
            ("up = I\rleft = ,", "line 2: a key's name is missing"),
        ] {
            let message = format!("{:#}", parse_text(text).unwrap_err());
            assert!(message.contains(expected), "{message}");
        }
    }
}
