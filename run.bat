@echo off
rem Opens Life for Two on the huge preset. Arguments are passed on.
rem --internet builds it with play between two homes, which the download has already.
rem It starts the program beside it if there is one, and otherwise builds the game in release mode.
rem The folder stays as it is, so that file names in the arguments mean what they say.
setlocal
set "features="
set arguments=%*
rem As the first argument it is this script's own. After "host" it is the game's too.
if /i not "%~1"=="--internet" goto next_argument
set arguments=%arguments:*--internet=%
:next_argument
if /i "%~1"=="--internet" set "features=--features internet"
shift /1
if not "%~1"=="" goto next_argument

if exist "%~dp0life-for-two.exe" goto start_program
if not exist "%~dp0Cargo.toml" goto not_unpacked

rem A fresh install of Rust is not on the PATH of a window that was already open.
set "PATH=%PATH%;%USERPROFILE%\.cargo\bin"
call cargo --version >nul 2>&1
if errorlevel 1 goto no_rust

cargo run --release --locked --manifest-path "%~dp0Cargo.toml" %features% -- --preset huge %arguments%
set "status=%errorlevel%"
if "%status%"=="0" exit /b 0

echo.
echo Life for Two stopped with an error. The message above says why.
echo If the build failed, run "rustup update", and check that the Visual Studio C++ build tools are installed.
goto give_advice

:start_program
"%~dp0life-for-two.exe" --preset huge %arguments%
set "status=%errorlevel%"
if "%status%"=="0" exit /b 0

echo.
echo Life for Two stopped with an error. The message above says why.

:give_advice
echo If the field is too large for this computer, try: run.bat --preset classic
echo If the window does not open, this tries your graphics drivers: run.bat diagnose
pause
exit /b %status%

:not_unpacked
echo The rest of Life for Two is not in this folder.
echo If you are looking into a ZIP file, choose "Extract all" first, and start run.bat from the folder that this makes.
pause
exit /b 1

:no_rust
echo Life for Two is built with Rust, which was not found on this computer.
echo Install it from https://rustup.rs and then start run.bat again.
pause
exit /b 1
