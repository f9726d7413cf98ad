@echo off
rem Double-click this to open the rules in your browser. Drop a file on it to import that file.
setlocal
if not exist "%~dp0start.py" goto zipped
set "python=py -3"
where py >nul 2>nul || set "python=python"
%python% "%~dp0start.py" %*
set "status=%errorlevel%"
if "%status%"=="0" exit /b 0
if "%status%"=="9009" echo Python was not found. Install it from https://www.python.org/downloads/
rem After a double-click or a drop, the window would close before the reason could be read.
if "%~1"=="" pause
if exist "%~1" pause
exit /b %status%

:zipped
echo This file needs the rest of its folder. Right-click the zip file, choose "Extract All",
echo and double-click this file in the new folder.
pause
exit /b 1
