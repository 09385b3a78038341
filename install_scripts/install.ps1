# Installs xlpls for this user on Windows, from the wheel beside this script or else from the folder
# above it. Arguments go to `xlpls install`. With -Uninstall, removes all of it again.
# For Windows PowerShell 5.1, which would misread anything but ASCII here.
param([switch]$Uninstall)
$ErrorActionPreference = 'Stop'

function Invoke-Step([string]$Program, [string[]]$Arguments) {
    & $Program @Arguments
    if ($LASTEXITCODE) { exit $LASTEXITCODE }
}

$root = Join-Path $env:LOCALAPPDATA 'xlpls'
$env:UV_TOOL_DIR = Join-Path $root 'tools'
$env:UV_PYTHON_INSTALL_DIR = Join-Path $root 'python'
$env:UV_NO_CACHE = '1'
$xlpls = Join-Path $env:UV_TOOL_DIR 'xlpls\Scripts\xlpls.exe'
$uv = if (Get-Command uv -ErrorAction Ignore) { 'uv' } else { Join-Path $root 'uv\uv.exe' }

# Windows cannot replace or delete the files of a running Python, and would leave half of them.
# On a shared PC, other users' programs run in other sessions, and use their own Python.
$session = (Get-Process -Id $PID).SessionId
if (Get-Process excel, soffice -ErrorAction Ignore | Where-Object SessionId -eq $session) {
    Write-Host 'Close Excel and LibreOffice, then run this again.'
    exit 1
}

if ($Uninstall) {
    if (Test-Path -LiteralPath $xlpls) {
        Invoke-Step $xlpls 'uninstall'
        Invoke-Step $uv 'tool', 'uninstall', 'xlpls'
    }
    if (Test-Path -LiteralPath $root) { Remove-Item -LiteralPath $root -Recurse -Force }
    exit
}

# uv misreads a space or a # in these paths, so they are given from here.
Set-Location -LiteralPath $PSScriptRoot
$wheel = Get-ChildItem -LiteralPath $PSScriptRoot -Filter 'xlpls-*.whl' | Select-Object -Last 1
$package = if ($wheel) { './' + $wheel.Name } else { '..' }
if (-not ((Test-Path versions.txt) -and ($wheel -or (Test-Path ../pyproject.toml)))) {
    Write-Host "Some of xlpls' files are missing. Extract the whole download, then run this again."
    exit 1
}

if ($uv -ne 'uv' -and -not (Test-Path -LiteralPath $uv)) {
    $env:UV_UNMANAGED_INSTALL = Split-Path $uv
    Invoke-Step powershell '-NoProfile', '-Command', 'irm https://astral.sh/uv/install.ps1 | iex'
}
# A Python of its own: Excel cannot rely on one from the Microsoft Store or from conda.
# It is x86-64 on ARM too, where Windows emulates it: xlwings has no DLL for an ARM Python.
$python = 'cpython-3.12-windows-x86_64-none'
Invoke-Step $uv 'tool', 'install', '--reinstall', '--compile-bytecode', '--managed-python',
    '--python', $python, '--constraints', 'versions.txt', $package
# This complains if a previous run has already done it.
& { $ErrorActionPreference = 'Continue'; & $uv tool update-shell 2>$null }
Invoke-Step $xlpls (@('install') + $args)
