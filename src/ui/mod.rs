//! Menus, buttons and banners with a common theme, for the engine's screens and for games.

mod banner;
mod button;
mod item;
mod layout;
mod menu;
mod theme;

pub use item::Item;
pub use layout::Layout;
pub(crate) use menu::LONG_PRESS_TICKS;
pub use menu::Menu;
pub use theme::Theme;
