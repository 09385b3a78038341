' The ribbon's buttons. Python leads each macro, and its requests are listed in verbs.py.
Option Explicit

Public Sub XlplsButton(ByVal control As IRibbonControl)
    Dim request As Variant
    On Error GoTo failed
    Application.EnableCancelKey = xlDisabled
    request = CallPython("start_macro", Array(control.Tag))
    Do Until request(0) = "done" Or request(0) = "failed"
        ' Left alone, Esc would offer the debugger. It may cancel the wait, but no half-made change.
        Application.EnableCancelKey = IIf(request(0) = "progress", xlErrorHandler, xlDisabled)
        request = CallPython("resume_macro", Array(ReplyTo(request)))
    Loop
    Application.StatusBar = False
    If request(0) = "failed" Then Warn request(1)
    Exit Sub
failed:
    Application.EnableCancelKey = xlDisabled
    Application.StatusBar = False
    If Err.Number = ESC_PRESSED Then
        CallPython "resume_macro", Array(Empty)
    Else
        Warn Err.Description
    End If
End Sub

Private Function ReplyTo(ByRef request As Variant) As Variant
    Select Case request(0)
        Case "active": ReplyTo = ActiveSheet.Name
        Case "selection": ReplyTo = SelectedAreas()
        Case "hidden": ReplyTo = HiddenRows(request(1), CLng(request(2)), CLng(request(3)))
        Case "sheets": ReplyTo = SheetHeads(CLng(request(1)))
        Case "sheet": ReplyTo = CellsOf(UsedPart(ActiveWorkbook.Worksheets(request(1)).Cells))
        Case "names": ReplyTo = TakenNames()
        Case "formulas": ReplyTo = FormulasWith(request)
        Case "folders": ReplyTo = NameAndFolders()
        Case "inform": Inform request(1)
        Case "confirm": ReplyTo = Confirmed(request(1))
        Case "ask": ReplyTo = TypedText(request(1))
        Case "pick": ReplyTo = ChosenItems(request, False)
        Case "choose": ReplyTo = ChosenItems(request, True)
        Case "progress"
            Application.StatusBar = request(1)
            ReplyTo = True
        Case "insert": ReplyTo = InsertSheets(request(1), request(2))
        Case "define": ActiveWorkbook.Names.Add request(1), ActiveWorkbook.Worksheets(request(2)).Range(request(3))
        Case "set_formulas": ReplyTo = SetFormulas(request)
        Case "rename_sheet": ReplyTo = RenameSheet(request(1), request(2))
        Case "delete_sheets": ReplyTo = DeleteEach(ActiveWorkbook.Sheets, request)
        Case "delete_names": DeleteEach ActiveWorkbook.Names, request
        Case "save_copy": ReplyTo = SavedCopy(request(1))
        Case "open": Workbooks.Open request(1)
        Case "unlock_addin": ReplyTo = UnlockedAddIn()
    End Select
End Function
