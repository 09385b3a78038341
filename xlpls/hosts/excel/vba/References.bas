' Finds the formulas of the active workbook's cells, defined names and charts, and changes them.
Option Explicit
Option Private Module

' For each formula that was last found: its place, its text, its owner, and the property that holds it.
Private found As Collection

' The request holds a verb, and then the texts to look for.
Public Function FormulasWith(ByRef request As Variant) As Variant
    Dim item As Object, sheet As Worksheet, reply() As Variant, i As Long
    Set found = New Collection
    For Each item In ActiveWorkbook.Names
        Consider item.Name, item, "RefersTo", request
    Next item
    For Each item In ActiveWorkbook.Charts
        SearchChart item.Name, item, request
    Next item
    For Each sheet In ActiveWorkbook.Worksheets
        If Not IsAmong(sheet.Name, request) Then SearchSheet sheet, request
    Next sheet

    If found.Count = 0 Then Exit Function
    ReDim reply(1 To found.Count)
    For Each item In found
        i = i + 1
        reply(i) = Array(item("place"), item("text"))
    Next item
    FormulasWith = reply
End Function

' The request holds a verb, and then a text for each formula that was found.
Public Function SetFormulas(ByRef request As Variant) As String
    Dim item As Object, i As Long
    On Error Resume Next
    For Each item In found
        i = i + 1
        Err.Clear
        If request(i) <> "" Then CallByName item("owner"), item("property"), VbLet, request(i)
        If Err.Number <> 0 Then SetFormulas = item("place") & ": " & Err.Description
    Next item
End Function

Private Sub SearchSheet(ByVal sheet As Worksheet, ByRef request As Variant)
    Dim formulas As Range, cell As Range, frame As Object, place As String
    For Each frame In sheet.ChartObjects
        SearchChart sheet.Name & "!" & frame.Name, frame.Chart, request
    Next frame
    On Error Resume Next ' it is an error to find none
    Set formulas = sheet.Cells.SpecialCells(xlCellTypeFormulas)
    On Error GoTo 0
    If formulas Is Nothing Then
        ' A protected sheet refuses that search.
        If Not sheet.ProtectContents Then Exit Sub
        Set formulas = sheet.UsedRange
    End If
    For Each cell In formulas
        place = sheet.Name & "!" & cell.Address(False, False)
        If cell.HasArray Then
            If cell.Address = cell.CurrentArray.Cells(1, 1).Address Then Consider place, cell.CurrentArray, "FormulaArray", request
        ElseIf cell.HasFormula Then
            ' Formula2 keeps a formula spilling. Excel 2016 and 2019 have neither.
            If Not Consider(place, cell, "Formula2", request) Then Consider place, cell, "Formula", request
        End If
    Next cell
End Sub

Private Sub SearchChart(ByVal place As String, ByVal chart As Object, ByRef request As Variant)
    Dim series As Object
    For Each series In chart.SeriesCollection
        Consider place, series, "Formula", request
    Next series
End Sub

' False if the owner has no such property, as the series of some kinds of chart have none.
Private Function Consider(ByVal place As String, ByVal owner As Object, ByVal propertyName As String, ByRef request As Variant) As Boolean
    Dim text As String, item As Collection, i As Long
    On Error GoTo unreadable
    text = CallByName(owner, propertyName, VbGet)
    Consider = True
    For i = 1 To UBound(request)
        If InStr(text, request(i)) > 0 Then
            Set item = New Collection
            item.Add place, "place"
            item.Add text, "text"
            item.Add owner, "owner"
            item.Add propertyName, "property"
            found.Add item
            Exit For
        End If
    Next i
unreadable:
End Function

Private Function IsAmong(ByVal text As String, ByRef request As Variant) As Boolean
    Dim i As Long
    For i = 1 To UBound(request)
        If request(i) = text Then IsAmong = True
    Next i
End Function
