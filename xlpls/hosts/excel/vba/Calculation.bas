' From a formula's arguments to its table. stamps.py explains places and stamps.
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
    Dim places As Variant, result As Variant
    On Error GoTo failed
    If formulaName = "XLPLS_STAMP" Then Set arguments(0) = Intersect(arguments(0), UsedPart(arguments(0).Worksheet.Cells))
    TrimRanges arguments
    places = PlacesOf(arguments)

    result = Null
    If HasFreshStamp(arguments) Then result = CallPython("formula", PythonArguments(formulaName, places, arguments, False))
    If IsNull(result) Then result = CallPython("formula", PythonArguments(formulaName, places, arguments, True))
    If IsArray(result) Then
        Calculated = Filled(result(0), result(1), result(2))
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

' Whole columns all end at one row, so that y and x on different sheets stay equally high.
Private Sub TrimRanges(ByRef arguments As Variant)
    Dim i As Long, lastRow As Long, lastColumn As Long
    For i = 0 To UBound(arguments)
        If IsObject(arguments(i)) Then
            If arguments(i).Areas.Count > 1 Then Err.Raise vbObjectError + 2, "xlpls", Setting("several_areas")
            ExtendToUsed arguments(i).Worksheet, lastRow, lastColumn
        End If
    Next i
    For i = 0 To UBound(arguments)
        If IsObject(arguments(i)) Then Set arguments(i) = Trimmed(arguments(i), lastRow, lastColumn)
    Next i
End Sub

Private Function PlacesOf(ByRef arguments As Variant) As Variant
    Dim places() As Variant, area As Range, i As Long
    ReDim places(0 To UBound(arguments))
    For i = 0 To UBound(arguments)
        places(i) = ""
        If IsObject(arguments(i)) Then
            Set area = arguments(i)
            places(i) = area.Cells(1, 1).Address(External:=True) & " " & area.Rows.Count & "x" & area.Columns.Count
        End If
    Next i
    PlacesOf = places
End Function

' In manual calculation, one sheet or cell can be calculated while its stamp is not.
Private Function HasFreshStamp(ByRef arguments As Variant) As Boolean
    Dim last As Long
    last = UBound(arguments)
    If TypeName(arguments(last)) <> "String" Then Exit Function
    HasFreshStamp = Left$(arguments(last), 6) = "stamp=" And Application.Calculation <> xlCalculationManual
End Function

Private Function PythonArguments(ByVal formulaName As String, ByRef places As Variant, ByRef arguments As Variant, ByVal withCells As Boolean) As Variant
    Dim values() As Variant, i As Long, first As Long
    ReDim values(0 To UBound(arguments) + 2)
    values(0) = formulaName
    values(1) = places
    For i = 0 To UBound(arguments)
        If IsObject(arguments(i)) Then
            For first = 0 To i
                If places(first) = places(i) Then Exit For
            Next first
            If withCells And first = i Then values(i + 2) = CellsOf(arguments(i))
        ElseIf Not IsMissing(arguments(i)) Then
            values(i + 2) = arguments(i)
        End If
    Next i
    PythonArguments = values
End Function

' The table's last row and column are repeated to fill this size. Null stands for #N/A.
Private Function Filled(ByRef table As Variant, ByVal rowCount As Long, ByVal columnCount As Long) As Variant
    Dim values() As Variant, item As Variant, r As Long, c As Long, source As Long, lastRow As Long
    ReDim values(0 To rowCount - 1, 0 To columnCount - 1)
    lastRow = UBound(table, 1)
    For c = 0 To columnCount - 1
        If c <= UBound(table, 2) Then source = c
        For r = 0 To rowCount - 1
            If r <= lastRow Then
                item = table(r, source)
                If IsNull(item) Then item = CVErr(xlErrNA)
            End If
            values(r, c) = item
        Next r
    Next c
    Filled = values
End Function

Private Function Failure(ByVal message As String) As Variant
    Failure = Array(CVErr(xlErrValue), Left$(message, LONGEST_TEXT))
End Function
