//! Shared ownership of chip models.

use std::{cell::RefCell, rc::Rc};

/// A chip model that several buses or pins share.
pub type Shared<T> = Rc<RefCell<T>>;

/// Wraps `chip` in a [`Shared`].
pub fn shared<T>(chip: T) -> Shared<T> {
    Rc::new(RefCell::new(chip))
}
