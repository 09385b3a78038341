' The one Python process that serves all workbooks, started by xlwings' DLL.
' The build fills in the names between braces.
Option Explicit
Option Private Module

#If Win64 Then
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings64-{xlwings_version}.dll" (ByRef result As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
    Private Const DLL_NAME As String = "xlwings64-{xlwings_version}.dll"
#Else
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings32-{xlwings_version}.dll" (ByRef result As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
    Private Const DLL_NAME As String = "xlwings32-{xlwings_version}.dll"
#End If
Private Declare PtrSafe Function LoadLibraryW Lib "kernel32" (ByVal path As LongPtr) As LongPtr
Private Declare PtrSafe Function GetCurrentDirectoryW Lib "kernel32" (ByVal capacity As Long, ByVal buffer As LongPtr) As Long
Private Declare PtrSafe Function SetCurrentDirectoryW Lib "kernel32" (ByVal path As LongPtr) As Long

Public Const ESC_PRESSED As Long = 18

Private Const SERVER_COMMAND As String = "{server_command}"
Private Const UDF_MODULE As String = "xlpls.hosts.excel.udfs"
Private Const MODE_START As Long = 1
Private Const MODE_STOP As Long = -1
Private Const LONGEST_PATH As Long = 32767

Private server As Object
Private starts As Long

' Python reports its own errors as results, so a call that fails means that the process has died.
' The parentheses pass the cells by value, or COM would carry them back again.
Public Function CallPython(ByVal udf As String, ByVal arguments As Variant) As Variant
    If server Is Nothing Then StartServer
    On Error GoTo failed
    CallPython = server.CallUDF(UDF_MODULE, udf, (arguments))
    Exit Function
failed:
    If Err.Number = ESC_PRESSED Then Err.Raise ESC_PRESSED
    StopServer
    StartServer
    CallPython = server.CallUDF(UDF_MODULE, udf, (arguments))
End Function

Private Sub StartServer()
    Dim dll As String, pythonFolder As String, previousFolder As String
    Dim result As Variant, status As Long

    pythonFolder = Setting("python_folder")
    If pythonFolder = "" Then FailToStart "xlpls install"
    ' Once loaded by its full path, the DLL is what its bare name in the Declare means.
    dll = Setting("dll_folder") & "\" & DLL_NAME
    If LoadLibraryW(StrPtr(dll)) = 0 Then FailToStart dll

    previousFolder = CurrentFolder()
    If SetCurrentDirectoryW(StrPtr(pythonFolder)) = 0 Then FailToStart pythonFolder
    starts = starts + 1
    status = XLPyDLLActivateAuto(result, NumberedCommand(), MODE_START)
    SetCurrentDirectoryW StrPtr(previousFolder)
    If status <> 0 Then FailToStart CStr(result)
    Set server = result
End Sub

Private Sub StopServer()
    Dim unused As Variant
    Set server = Nothing
    XLPyDLLActivateAuto unused, NumberedCommand(), MODE_STOP
End Sub

' The DLL keeps one COM class id for each command, and a dead process may still hold the last one.
Private Function NumberedCommand() As String
    NumberedCommand = SERVER_COMMAND & " " & starts
End Function

Private Sub FailToStart(ByVal cause As String)
    Err.Raise vbObjectError + 1, "xlpls", Setting("no_python") & " (" & cause & ")"
End Sub

Private Function CurrentFolder() As String
    Dim buffer As String, length As Long
    buffer = Space$(LONGEST_PATH)
    length = GetCurrentDirectoryW(LONGEST_PATH, StrPtr(buffer))
    CurrentFolder = Left$(buffer, length)
End Function
