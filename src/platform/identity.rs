//! The names of this computer and its user, and random identifiers.

use std::env;

use uuid::Uuid;

use crate::error::{ProtectionError, Result};

/// A random seed, for when the user has not chosen one.
pub(crate) fn fresh_seed() -> u32 {
    // A version 4 UUID's first field is wholly random.
    let (first_field, ..) = Uuid::new_v4().as_fields();
    first_field
}

/// A random UUID, in lower case and with hyphens.
pub(crate) fn new_uid() -> String {
    Uuid::new_v4().to_string()
}

/// 122 bits from the system's source of randomness, as 32 hexadecimal digits.
pub(crate) fn new_secret() -> String {
    Uuid::new_v4().simple().to_string()
}

/// For keys and salts.
pub(crate) fn random_bytes<const COUNT: usize>() -> Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    getrandom::fill(&mut bytes).map_err(|cause| ProtectionError::NoKey {
        cause: cause.to_string(),
    })?;
    Ok(bytes)
}

/// Who is signed in to this computer, for the audit trail. It is empty if that is not known.
pub(crate) fn account_name() -> String {
    whoami::username().unwrap_or_default()
}

/// Tells computers apart on Linux and Windows. It is empty on macOS, where the computer's name
/// changes with the network.
pub(crate) fn computer_id() -> String {
    let id = match std::fs::read_to_string("/etc/machine-id") {
        Ok(machine_id) => machine_id,
        Err(_) => env::var("COMPUTERNAME").unwrap_or_default(),
    };
    id.trim().into()
}

/// The operating system and the kind of processor, such as `linux x86_64`.
pub(crate) fn system_name() -> String {
    format!("{} {}", env::consts::OS, env::consts::ARCH)
}
