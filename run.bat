@echo off
rem Builds Life for Two in release mode and opens it on the huge preset. Arguments are passed on.
setlocal

rem A fresh install of Rust is not on the PATH of a window that was already open.
set "PATH=%PATH%;%USERPROFILE%\.cargo\bin"
call cargo --version >nul 2>&1
if errorlevel 1 goto no_rust

rem The folder stays as it is, so that file names in the arguments mean what they say.
cargo run --release --locked --manifest-path "%~dp0Cargo.toml" -- --preset huge %*
set "status=%errorlevel%"
if "%status%"=="0" exit /b 0

echo.
echo Life for Two stopped with an error. The message above says why.
echo If the build failed, run "rustup update", and check that the Visual Studio C++ build tools are installed.
echo If the field is too large for this computer, try: run.bat --preset classic
pause
exit /b %status%

:no_rust
echo Life for Two is built with Rust, which was not found on this computer.
echo Install it from https://rustup.rs and then start run.bat again.
pause
exit /b 1
