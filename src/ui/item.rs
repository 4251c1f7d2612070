use crate::{Round, Setting, Sprite, Text};

/// The contents of a menu button.
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    /// The button's label.
    pub label: Text<'a>,
    /// The value of the setting that it changes, if any.
    pub value: Text<'a>,
    /// An icon, scaled to the button.
    pub icon: Option<Sprite>,
}

impl<'a> Item<'a> {
    /// A button with only a label.
    pub const fn new(label: Text<'a>) -> Self {
        Self::with_value(label, Text::EMPTY)
    }

    /// A button that shows a setting's value.
    pub const fn with_value(label: Text<'a>, value: Text<'a>) -> Self {
        Self { label, value, icon: None }
    }
}

impl Round {
    /// Returns a button that shows the setting at `index` and its value, for a game's own settings
    /// screen.
    pub fn setting_item(&self, index: usize) -> Item<'static> {
        let Setting { label, values } = self.settings[index];
        Item::with_value(label, values[self.setting(index)])
    }
}
