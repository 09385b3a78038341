' From a formula's arguments to its table.
Option Explicit

Private Declare PtrSafe Function FindWindowW Lib "user32" (ByVal windowClass As LongPtr, ByVal title As LongPtr) As LongPtr

Private Const LONGEST_TEXT As Long = 255

' Every wrapper comes here. Those inside users' templates do too, so this signature cannot change.
Public Function XlplsFormula(ByVal formulaName As String, ByVal arguments As Variant) As Variant
    Dim cancelKey As Long
    If InFunctionWizard() Then
        XlplsFormula = CVErr(xlErrNA)
        Exit Function
    End If

    ' Esc would offer the debugger, and could not stop Python. The caller may be a user's own macro.
    On Error Resume Next
    cancelKey = Application.EnableCancelKey
    Application.EnableCancelKey = xlDisabled
    XlplsFormula = Calculated(formulaName, arguments)
    Application.EnableCancelKey = cancelKey
End Function

Private Function Calculated(ByVal formulaName As String, ByRef arguments As Variant) As Variant
    Dim result As Variant
    On Error GoTo failed
    result = CallPython("formula", NameAndValues(formulaName, arguments))
    If IsArray(result) Then
        MarkGaps result
        Calculated = result
    Else
        Calculated = Failure(result)
    End If
    Exit Function
failed:
    Calculated = Failure(Err.Description)
End Function

' The wizard would recalculate at every keystroke. It is one of Excel's own dialogs, and disables
' File > New. Either sign alone also occurs at other times, when a result is needed.
Private Function InFunctionWizard() As Boolean
    Dim dialogClass As String
    dialogClass = "bosa_sdm_XL9"
    If FindWindowW(StrPtr(dialogClass), 0) = 0 Then Exit Function
    On Error Resume Next
    InFunctionWizard = Not Application.CommandBars("Standard").Controls(1).Enabled
End Function

Private Function NameAndValues(ByVal formulaName As String, ByRef arguments As Variant) As Variant
    Dim values() As Variant, i As Long, lastRow As Long, lastColumn As Long

    ' Whole columns all end at one row, so that y and x on different sheets stay equally high.
    For i = 0 To UBound(arguments)
        If IsObject(arguments(i)) Then ExtendToUsed arguments(i).Worksheet, lastRow, lastColumn
    Next i

    ReDim values(0 To UBound(arguments) + 1)
    values(0) = formulaName
    For i = 0 To UBound(arguments)
        If IsObject(arguments(i)) Then
            If arguments(i).Areas.Count > 1 Then Err.Raise vbObjectError + 2, "xlpls", Setting("several_areas")
            values(i + 1) = CellsOf(Trimmed(arguments(i), lastRow, lastColumn))
        ElseIf Not IsMissing(arguments(i)) Then
            values(i + 1) = arguments(i)
        End If
    Next i
    NameAndValues = values
End Function

' Python cannot send an error cell, so it sends Null for #N/A.
Private Sub MarkGaps(ByRef table As Variant)
    Dim r As Long, c As Long
    For c = LBound(table, 2) To UBound(table, 2)
        For r = LBound(table, 1) To UBound(table, 1)
            If IsNull(table(r, c)) Then table(r, c) = CVErr(xlErrNA)
        Next r
    Next c
End Sub

Private Function Failure(ByVal message As String) As Variant
    Failure = Array(CVErr(xlErrValue), Left$(message, LONGEST_TEXT))
End Function
