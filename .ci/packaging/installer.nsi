; The Windows installer. It installs for one user, and so needs no administrator.
; .ci/package gives it VERSION, FILES (the folder of what it installs) and OUTPUT.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh

!define NAME "Hanoi Lab"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\hanoi-lab"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"

Name "${NAME}"
OutFile "${OUTPUT}"
; The data is in $LOCALAPPDATA\hanoi-lab, which nothing here touches.
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
BrandingText "${NAME} ${VERSION}"

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone. It needs no administrator.$\n$\nIf an earlier version is installed, it is replaced, and your data is kept."
!define MUI_FINISHPAGE_TEXT "${NAME} is now in the Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\hanoi.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your database and its backups are kept."

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows cannot delete a program that is running. Nothing else is changed until this has worked.
!macro RemoveProgram
  Delete "$INSTDIR\hanoi.exe"
  ${While} ${FileExists} "$INSTDIR\hanoi.exe"
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} seems to be open. Close it, and then press Retry." /SD IDCANCEL IDCANCEL`
      Abort "Nothing was changed."
    ${EndIf}
    Delete "$INSTDIR\hanoi.exe"
  ${EndWhile}
!macroend

Section Install
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File "${FILES}/hanoi.exe" "${FILES}/LICENCES.txt" icon.ico
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; This is the folder that the program starts in. A file that is saved under a bare name goes there.
  SetOutPath "$PROFILE"
  CreateShortcut "${SHORTCUT}" "$INSTDIR\hanoi.exe" "" "$INSTDIR\icon.ico"

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Hanoi Lab contributors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; Each file is removed by name, so that anything a user has saved in the folder stays.
Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\LICENCES.txt"
  Delete "$INSTDIR\icon.ico"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "${SHORTCUT}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
