@echo off
rem Double-click this on Windows.
rem Started inside a zip file, this is the only file that Windows extracts.
if not exist "%~dp0install.ps1" (
    echo Right-click the zip file and choose Extract All, then run this from the new folder.
    pause
    exit /b 1
)
powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0install.ps1" -Uninstall
pause
