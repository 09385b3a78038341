' What the macros read from the active workbook, and the sheets they add to it or delete.
Option Explicit
Option Private Module

Public Function SelectedAreas() As Variant
    Dim chosen As Range, area As Range, found() As Variant, i As Long
    If TypeName(Selection) <> "Range" Then Exit Function
    Set chosen = Selection
    If chosen.CountLarge = 1 Then Set chosen = RegionAround(chosen)
    ReDim found(1 To chosen.Areas.Count)
    For i = 1 To chosen.Areas.Count
        Set area = UsedPart(chosen.Areas(i))
        found(i) = Array(area.Row, area.Column, CellsOf(area))
    Next i
    SelectedAreas = found
End Function

' A table's row of totals is no observation.
Private Function RegionAround(ByVal cell As Range) As Range
    If cell.ListObject Is Nothing Then
        Set RegionAround = cell.CurrentRegion
    ElseIf cell.ListObject.ShowTotals Then
        Set RegionAround = cell.ListObject.Range.Resize(cell.ListObject.Range.Rows.Count - 1)
    Else
        Set RegionAround = cell.ListObject.Range
    End If
End Function

Public Function HiddenRows(ByVal sheetName As String, ByVal first As Long, ByVal rowCount As Long) As Variant
    Dim flags() As Variant, sheet As Worksheet, r As Long
    Set sheet = ActiveWorkbook.Worksheets(sheetName)
    ReDim flags(1 To rowCount)
    For r = 1 To rowCount
        flags(r) = sheet.Rows(first + r - 1).Hidden
    Next r
    HiddenRows = flags
End Function

Public Function SheetHeads(ByVal rowCount As Long) As Variant
    Dim heads() As Variant, sheet As Worksheet, i As Long
    ReDim heads(1 To ActiveWorkbook.Worksheets.Count)
    For i = 1 To UBound(heads)
        Set sheet = ActiveWorkbook.Worksheets(i)
        heads(i) = Array(sheet.Name, CellsOf(UsedPart(sheet.Cells).Resize(rowCount)))
    Next i
    SheetHeads = heads
End Function

Public Function TakenNames() As Variant
    Dim taken() As Variant, i As Long
    With ActiveWorkbook
        ReDim taken(1 To .Sheets.Count + .Names.Count)
        For i = 1 To .Sheets.Count
            taken(i) = Array(.Sheets(i).Name, "")
        Next i
        For i = 1 To .Names.Count
            taken(.Sheets.Count + i) = Array(.Names(i).Name, .Names(i).RefersTo)
        Next i
    End With
    TakenNames = taken
End Function

Public Function NameAndFolders() As Variant
    If ActiveWorkbook Is Nothing Then
        NameAndFolders = Array("", "", Application.DefaultFilePath)
    Else
        NameAndFolders = Array(ActiveWorkbook.Name, ActiveWorkbook.Path, Application.DefaultFilePath)
    End If
End Function

Public Function SavedCopy(ByVal folder As String) As String
    Dim path As String
    path = folder & Application.PathSeparator & ActiveWorkbook.Name
    ActiveWorkbook.SaveCopyAs path
    SavedCopy = path
End Function

' Copied all at once, the sheets' charts and names go on referring to one another.
Public Function InsertSheets(ByVal path As String, ByVal afterName As String) As String
    Dim book As Workbook, report As Workbook, sheet As Worksheet, hiddenNames As New Collection, hiddenName As Variant
    On Error GoTo failed
    If Not TakesReports(ActiveWorkbook) Then
        afterName = ActiveSheet.Name
        ActiveSheet.Copy ' into a new workbook
    End If
    Set book = ActiveWorkbook
    Application.ScreenUpdating = False
    Set report = Workbooks.Open(path)
    For Each sheet In report.Worksheets ' Excel copies only the sheets that it can select
        If sheet.Visible <> xlSheetVisible Then hiddenNames.Add sheet.Name
        sheet.Visible = xlSheetVisible
    Next sheet
    report.Sheets.Copy After:=book.Sheets(afterName)
    Relink book, report.Name, book.FullName
    book.Activate
    ' Selecting one sheet also ends the group, in which typing would change them all.
    book.Sheets(report.Sheets(1).Name).Select
    For Each hiddenName In hiddenNames
        book.Sheets(hiddenName).Visible = xlSheetHidden
    Next hiddenName
finish:
    On Error GoTo 0
    If Not report Is Nothing Then report.Close SaveChanges:=False
    Application.ScreenUpdating = True
    Exit Function
failed:
    InsertSheets = Err.Description
    Resume finish
End Function

Public Function RenameSheet(ByVal oldName As String, ByVal newName As String) As String
    On Error Resume Next
    ActiveWorkbook.Sheets(oldName).Name = newName
    RenameSheet = Err.Description
End Function

' The request holds a verb, and then the names of sheets or defined names.
Public Function DeleteEach(ByVal items As Object, ByRef request As Variant) As String
    Dim i As Long
    On Error GoTo failed
    Application.DisplayAlerts = False ' the user has been asked
    For i = 1 To UBound(request)
        items.Item(request(i)).Delete
    Next i
failed:
    DeleteEach = Err.Description
    Application.DisplayAlerts = True
End Function

' Saving a CSV file would write the report's first sheet over the data. An .xls file has fewer rows
' and columns than the report's sheets, so Excel refuses to copy them into it.
Private Function TakesReports(ByVal book As Workbook) As Boolean
    Const STRICT_OPEN_XML As Long = 61
    Select Case book.FileFormat
        Case xlOpenXMLWorkbook, xlOpenXMLWorkbookMacroEnabled, xlExcel12, STRICT_OPEN_XML, _
            xlOpenXMLTemplate, xlOpenXMLTemplateMacroEnabled, xlOpenDocumentSpreadsheet
            TakesReports = True
    End Select
End Function

' Points the book's links to a file of this name, in whatever folder, at the target.
Public Sub Relink(ByVal book As Workbook, ByVal fileName As String, ByVal target As String)
    Dim links As Variant, link As Variant
    links = book.LinkSources(xlExcelLinks)
    If Not IsArray(links) Then Exit Sub
    For Each link In links
        If LCase$(AfterLast("\", Replace(link, "/", "\"))) = LCase$(fileName) And LCase$(link) <> LCase$(target) Then
            book.ChangeLink link, target, xlLinkTypeExcelLinks
        End If
    Next link
End Sub

Private Function AfterLast(ByVal separator As String, ByVal text As String) As String
    AfterLast = Mid$(text, InStrRev(text, separator) + 1)
End Function
