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

#[cfg(any(target_os = "linux", windows))]
impl Control {
    pub(super) const BUTTON_DOWN: Self = Self::Button { is_down: true };
    pub(super) const BUTTON_UP: Self = Self::Button { is_down: false };

    /// A scan code gives a key's place on the keyboard. Linux and Windows share these ones.
    pub(super) fn from_scan_code(code: u32) -> Option<Self> {
        const ESCAPE: u32 = 1;
        const SPACE: u32 = 57;
        // The codes of the digits 0 to 9.
        const TOP_ROW: [u32; 10] = [11, 2, 3, 4, 5, 6, 7, 8, 9, 10];
        const KEYPAD: [u32; 10] = [82, 79, 80, 81, 75, 76, 77, 71, 72, 73];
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
