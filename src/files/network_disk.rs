//! Asking the system whether a file is on another computer. If it cannot tell, the answer is no.

use std::path::Path;

/// A mapped drive has a letter like any other.
#[cfg(windows)]
pub(super) fn is_on_network_disk(file: &Path) -> bool {
    use std::os::windows::ffi::OsStrExt;

    use windows_sys::Win32::Storage::FileSystem::GetDriveTypeW;
    use windows_sys::Win32::System::WindowsProgramming::DRIVE_REMOTE;

    let Some(root) = file.ancestors().last() else {
        return false;
    };
    let root: Vec<u16> = root.as_os_str().encode_wide().chain([0]).collect();
    // SAFETY: the pointer is to a text that ends in a zero.
    unsafe { GetDriveTypeW(root.as_ptr()) == DRIVE_REMOTE }
}

#[cfg(target_os = "macos")]
pub(super) fn is_on_network_disk(file: &Path) -> bool {
    file_system_of(file).is_some_and(|system| system.f_flags & libc::MNT_LOCAL as u32 == 0)
}

#[cfg(target_os = "linux")]
pub(super) fn is_on_network_disk(file: &Path) -> bool {
    // The numbers are those of `linux/magic.h`.
    const NFS: u32 = 0x6969;
    const CIFS: u32 = 0xFF53_4D42;
    const SMB2: u32 = 0xFE53_4D42;
    const AFS: u32 = 0x5346_414F;
    const CEPH: u32 = 0x00C3_6400;
    file_system_of(file)
        .is_some_and(|system| matches!(system.f_type as u32, NFS | CIFS | SMB2 | AFS | CEPH))
}

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
pub(super) fn is_on_network_disk(_file: &Path) -> bool {
    false
}

#[cfg(any(target_os = "macos", target_os = "linux"))]
fn file_system_of(file: &Path) -> Option<libc::statfs> {
    let path = std::ffi::CString::new(file.as_os_str().as_encoded_bytes()).ok()?;
    // SAFETY: all zeros are a valid `statfs`, and both pointers are to local values.
    unsafe {
        let mut system: libc::statfs = std::mem::zeroed();
        (libc::statfs(path.as_ptr(), &mut system) == 0).then_some(system)
    }
}
