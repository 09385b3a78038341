' The code of a form with a question, a list and two buttons. The build lays out the controls.
Option Explicit

Private accepted As Boolean

Public Sub Offer(ByVal item As String)
    ItemList.AddItem item
End Sub

' For each item, whether it was chosen.
Public Function Answer(ByVal question As String, ByVal several As Boolean) As Variant
    Dim flags() As Variant, i As Long
    QuestionLabel.Caption = question
    OkButton.Caption = Setting("ok")
    OkButton.Default = True
    CancelButton.Caption = Setting("cancel")
    CancelButton.Cancel = True
    If several Then ItemList.MultiSelect = 1 ' each click ticks or unticks an item
    ItemList.ListStyle = 1 ' with check boxes or option buttons
    If Not several Then ItemList.ListIndex = 0
    Me.Show
    If Not accepted Then Exit Function

    ReDim flags(0 To ItemList.ListCount - 1)
    For i = 0 To UBound(flags)
        flags(i) = ItemList.Selected(i)
    Next i
    Answer = flags
End Function

Private Sub OkButton_Click()
    accepted = True
    Me.Hide
End Sub

Private Sub CancelButton_Click()
    Me.Hide
End Sub

' The close box must only hide the form, because Answer is still running in it.
Private Sub UserForm_QueryClose(Cancel As Integer, CloseMode As Integer)
    If CloseMode = vbFormControlMenu Then
        Cancel = True
        Me.Hide
    End If
End Sub
