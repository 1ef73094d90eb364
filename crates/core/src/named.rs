//! Enums whose variants have fixed names.

/// Declares an enum whose variants have fixed names in files, the database and exports.
///
/// Write each variant as `Variant = "stored_name"`. The enum and its variants can have attributes.
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$enum_attribute:meta])*
        $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $stored_name:literal),+ $(,)?
        }
    ) => {
        $(#[$enum_attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(
                $(#[$variant_attribute])*
                #[serde(rename = $stored_name)]
                $variant
            ),+
        }

        // Not every enum needs all of these.
        #[allow(dead_code)]
        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub const NAMES: &'static [&'static str] = &[$($stored_name),+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $stored_name),+
                }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                Self::from_bytes(name.as_bytes())
            }

            /// Saves checking that a name from the database is valid UTF-8.
            pub fn from_bytes(name: &[u8]) -> Option<Self> {
                match name {
                    $(_ if name == $stored_name.as_bytes() => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}

#[cfg(test)]
mod tests {
    named_enum! {
        #[derive(Default)]
        Colour {
            Red = "red",
            #[default]
            DarkBlue = "navy",
        }
    }

    #[test]
    fn a_variant_with_attributes_keeps_its_stored_name() {
        let colour = Colour::default();
        assert_eq!(colour.name(), "navy");
        assert_eq!(Colour::from_name("navy"), Some(colour));
        assert_eq!(serde_json::to_string(&colour).unwrap(), "\"navy\"");
    }
}
