/* Runs a command in a new console, presses Ctrl-C there once the command has begun its temporary file in the current
 * folder, and checks that it ends as an interrupted program does. */
#include <windows.h>

int wmain(int count, wchar_t **words) {
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    WIN32_FIND_DATAW found;
    DWORD status = 0;
    SetConsoleCtrlHandler(NULL, FALSE);
    if (count != 2 || !CreateProcessW(NULL, words[1], NULL, NULL, FALSE, CREATE_NO_WINDOW, NULL, NULL, &startup, &child)) {
        return 2;
    }
    while (FindFirstFileW(L".surefoot-*", &found) == INVALID_HANDLE_VALUE || found.nFileSizeLow == 0) {
        if (WaitForSingleObject(child.hProcess, 50) != WAIT_TIMEOUT) return 3;
    }
    FreeConsole();
    SetConsoleCtrlHandler(NULL, TRUE);
    if (!AttachConsole(child.dwProcessId) || !GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) ||
        WaitForSingleObject(child.hProcess, 20000) != WAIT_OBJECT_0) {
        TerminateProcess(child.hProcess, 1);
        return 4;
    }
    GetExitCodeProcess(child.hProcess, &status);
    return status == STATUS_CONTROL_C_EXIT ? 0 : 5;
}
