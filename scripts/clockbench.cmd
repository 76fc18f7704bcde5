@echo off
rem Finds Java and the clockbench jar on Windows, and runs it. In a checkout, run mvn package first.
rem
rem   clockbench --help
rem
rem Needs Java 17 or later, from JAVA_HOME or the PATH. CLOCKBENCH_JAVA_OPTIONS holds options for the program's own JVM.

rem These variables may be a running service's. The program picks from them what a measured JVM can safely have.
rem Delayed expansion copies them whatever they hold, and is then turned off, since it would eat a ! in an argument.
setlocal EnableDelayedExpansion
if defined JAVA_TOOL_OPTIONS set "CLOCKBENCH_MEASURED_JAVA_TOOL_OPTIONS=!JAVA_TOOL_OPTIONS!"
if defined OPENJ9_JAVA_OPTIONS set "CLOCKBENCH_MEASURED_OPENJ9_JAVA_OPTIONS=!OPENJ9_JAVA_OPTIONS!"
if defined IBM_JAVA_OPTIONS set "CLOCKBENCH_MEASURED_IBM_JAVA_OPTIONS=!IBM_JAVA_OPTIONS!"
if defined JDK_JAVA_OPTIONS set "CLOCKBENCH_MEASURED_JDK_JAVA_OPTIONS=!JDK_JAVA_OPTIONS!"
if defined _JAVA_OPTIONS set "CLOCKBENCH_MEASURED__JAVA_OPTIONS=!_JAVA_OPTIONS!"
setlocal DisableDelayedExpansion
set "JAVA_TOOL_OPTIONS="
set "OPENJ9_JAVA_OPTIONS="
set "IBM_JAVA_OPTIONS="
set "JDK_JAVA_OPTIONS="
set "_JAVA_OPTIONS="

if "%~1"=="sweep" goto no_sweep

set "CLOCKBENCH_JAR=%~dp0..\lib\clockbench.jar"
if exist "%~dp0..\pom.xml" set "CLOCKBENCH_JAR=%~dp0..\target\clockbench.jar"
if not exist "%CLOCKBENCH_JAR%" goto no_jar

set "CLOCKBENCH_JAVA=java.exe"
if not defined JAVA_HOME goto found_java
set "CLOCKBENCH_JAVA=%JAVA_HOME:"=%\bin\java.exe"
:found_java

rem Leave the CPUs to what is measured. The forks of clockbench jmh would inherit the option.
set "CLOCKBENCH_OPTIONS=-XX:TieredStopAtLevel=1"
if "%~1"=="jmh" set "CLOCKBENCH_OPTIONS="

rem A JVM that cannot start exits 1, which is also our "found a problem". A trial start tells the two apart.
"%CLOCKBENCH_JAVA%" %CLOCKBENCH_JAVA_OPTIONS% --dry-run -jar "%CLOCKBENCH_JAR%" 1>&2
if not "%ERRORLEVEL%"=="0" goto no_start

"%CLOCKBENCH_JAVA%" %CLOCKBENCH_OPTIONS% %CLOCKBENCH_JAVA_OPTIONS% -jar "%CLOCKBENCH_JAR%" %*
exit /b %ERRORLEVEL%

:no_sweep
echo clockbench: only Linux has clocksources to sweep; use clockbench run 1>&2
exit /b 2

:no_jar
echo clockbench: cannot find "%CLOCKBENCH_JAR%"; keep bin and lib together, or in a checkout run mvn package 1>&2
exit /b 2

:no_start
echo clockbench: "%CLOCKBENCH_JAVA%" does not start the program; point JAVA_HOME at Java 17 or later, look at CLOCKBENCH_JAVA_OPTIONS, or unpack the jar again 1>&2
exit /b 2
