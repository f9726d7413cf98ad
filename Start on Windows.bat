@echo off
rem Double-click this to set asl-ref up, add your rulebook, and open the rules in your browser.
set "python=py -3"
where py >nul 2>nul || set "python=python"
%python% "%~dp0start.py" %*
if errorlevel 9009 echo Python was not found. Install it from https://www.python.org/downloads/
if "%~1"=="" pause
