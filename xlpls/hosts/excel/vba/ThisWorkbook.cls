' What the add-in does as workbooks open. None of it may get in the user's way, so errors are dropped.
Option Explicit

Private WithEvents App As Application
Private helpRegistered As Boolean

Private Sub Workbook_Open()
    Dim book As Workbook
    Set App = Application
    For Each book In Application.Workbooks
        App_WorkbookOpen book
    Next book
End Sub

' A saved formula names the add-in by its path on the PC where it was typed.
Private Sub App_WorkbookOpen(ByVal Wb As Workbook)
    On Error Resume Next
    Relink Wb, ThisWorkbook.Name, ThisWorkbook.FullName
End Sub

' On leaving Protected View, calls to Excel can fail in WorkbookOpen, and only work from here on.
Private Sub App_WorkbookActivate(ByVal Wb As Workbook)
    App_WorkbookOpen Wb
    RegisterHelpOnce
End Sub

' Excel refuses function help while no workbook is visible, as when the add-in loads.
Private Sub RegisterHelpOnce()
    If helpRegistered Then Exit Sub
    helpRegistered = True
    On Error Resume Next
    RegisterHelp
    If Err.Number <> 0 Then ' it may also refuse to change an add-in, which counts as hidden
        ThisWorkbook.IsAddin = False
        RegisterHelp
        ThisWorkbook.IsAddin = True
    End If
    ThisWorkbook.Saved = True
End Sub
