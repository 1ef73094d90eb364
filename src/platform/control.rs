//! The buttons, touches and keys whose times are noted.

/// All that a listener may report about an input. Any other key is dropped at once, so that what
/// is typed into other programs is never kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    /// The left or the right mouse button. They are not told apart, because a listener sees them
    /// before a left-handed setting swaps them.
    Button {
        is_down: bool,
    },
    Touch {
        is_down: bool,
    },
    Digit(u8),
    Space,
    Escape,
}

#[cfg(target_os = "linux")]
impl Control {
    pub(super) const TOUCH_DOWN: Self = Self::Touch { is_down: true };
    pub(super) const TOUCH_UP: Self = Self::Touch { is_down: false };
}

#[cfg(any(target_os = "linux", target_os = "macos", windows))]
impl Control {
    pub(super) const BUTTON_DOWN: Self = Self::Button { is_down: true };
    pub(super) const BUTTON_UP: Self = Self::Button { is_down: false };

    /// A scan code gives a key's place on the keyboard.
    pub(super) fn from_scan_code(code: u32) -> Option<Self> {
        use scan_codes::{ESCAPE, KEYPAD, SPACE, TOP_ROW};

        match code {
            ESCAPE => Some(Self::Escape),
            SPACE => Some(Self::Space),
            _ => {
                let digit =
                    (0..10).find(|&digit| TOP_ROW[digit] == code || KEYPAD[digit] == code)?;
                Some(Self::Digit(digit as u8))
            }
        }
    }
}

/// Linux and Windows share these. The arrays have the digits 0 to 9.
#[cfg(any(target_os = "linux", windows))]
mod scan_codes {
    pub(super) const ESCAPE: u32 = 1;
    pub(super) const SPACE: u32 = 57;
    pub(super) const TOP_ROW: [u32; 10] = [11, 2, 3, 4, 5, 6, 7, 8, 9, 10];
    pub(super) const KEYPAD: [u32; 10] = [82, 79, 80, 81, 75, 76, 77, 71, 72, 73];
}

#[cfg(target_os = "macos")]
mod scan_codes {
    pub(super) const ESCAPE: u32 = 53;
    pub(super) const SPACE: u32 = 49;
    pub(super) const TOP_ROW: [u32; 10] = [29, 18, 19, 20, 21, 23, 22, 26, 28, 25];
    pub(super) const KEYPAD: [u32; 10] = [82, 83, 84, 85, 86, 87, 88, 89, 91, 92];
}

#[cfg(test)]
mod tests {
    #[cfg(any(target_os = "linux", windows))]
    #[test]
    fn only_the_keys_that_a_session_uses_are_noted() {
        use super::Control;

        assert_eq!((0..600).filter_map(Control::from_scan_code).count(), 22);
        assert_eq!(Control::from_scan_code(2), Some(Control::Digit(1)));
        assert_eq!(Control::from_scan_code(11), Some(Control::Digit(0)));
        assert_eq!(Control::from_scan_code(79), Some(Control::Digit(1)));
        let letter_a = 30;
        assert_eq!(Control::from_scan_code(letter_a), None);
    }
}
