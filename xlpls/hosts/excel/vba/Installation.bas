' What "xlpls install" wrote on the add-in's own sheet. No workbook has a say in it.
Option Explicit
Option Private Module

Public Function Setting(ByVal key As String) As String
    Dim lines As Variant, r As Long
    lines = ThisWorkbook.Worksheets(1).UsedRange.Value2
    For r = 1 To UBound(lines, 1)
        If lines(r, 1) = key Then
            Setting = lines(r, 2)
            Exit Function
        End If
    Next r
End Function

' A formula's line holds "formula", its name, its help, and the help for each argument.
Public Sub RegisterHelp()
    Dim lines As Variant, r As Long
    lines = ThisWorkbook.Worksheets(1).UsedRange.Value2
    For r = 1 To UBound(lines, 1)
        If lines(r, 1) = "formula" Then
            Application.MacroOptions Macro:="'" & ThisWorkbook.Name & "'!" & lines(r, 2), _
                Description:=lines(r, 3), Category:="xlpls", ArgumentDescriptions:=TextsFrom(lines, r, 4)
        End If
    Next r
End Sub

Private Function TextsFrom(ByRef lines As Variant, ByVal r As Long, ByVal first As Long) As Variant
    Dim texts() As String, c As Long
    For c = first To UBound(lines, 2)
        If IsEmpty(lines(r, c)) Then Exit For
        ReDim Preserve texts(0 To c - first)
        texts(c - first) = lines(r, c)
    Next c
    TextsFrom = texts
End Function

' Excel holds no lock on a file that it has open to read only.
Public Function UnlockedAddIn() As String
    ThisWorkbook.Saved = True
    If Not ThisWorkbook.ReadOnly Then ThisWorkbook.ChangeFileAccess xlReadOnly
    UnlockedAddIn = ThisWorkbook.FullName
End Function
