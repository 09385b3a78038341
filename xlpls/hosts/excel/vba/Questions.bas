' Dialogs that can show any language, which VBA's MsgBox and InputBox cannot.
' A question that the user cancels returns Empty.
Option Explicit
Option Private Module

Private Declare PtrSafe Function MessageBoxW Lib "user32" (ByVal owner As LongPtr, ByVal text As LongPtr, ByVal caption As LongPtr, ByVal style As Long) As Long

Public Sub Warn(ByVal text As String)
    ShowMessage text, vbExclamation
End Sub

Public Sub Inform(ByVal text As String)
    ShowMessage text, vbInformation
End Sub

Public Function Confirmed(ByVal question As String) As Variant
    Select Case ShowMessage(question, vbYesNoCancel Or vbQuestion Or vbDefaultButton2)
        Case vbYes: Confirmed = True
        Case vbNo: Confirmed = False
    End Select
End Function

Public Function TypedText(ByVal question As String) As Variant
    Dim answer As Variant
    answer = Application.InputBox(Prompt:=question, Title:="xlpls", Type:=2)
    If VarType(answer) = vbString Then TypedText = answer
End Function

' The request holds a verb, the question, and then the items.
Public Function ChosenItems(ByRef request As Variant, ByVal several As Boolean) As Variant
    Dim dialog As Picker, i As Long
    Set dialog = New Picker
    For i = 2 To UBound(request)
        dialog.Offer request(i)
    Next i
    ChosenItems = dialog.Answer(request(1), several)
    Unload dialog
End Function

Private Function ShowMessage(ByVal text As String, ByVal style As Long) As Long
    Dim caption As String
    caption = "xlpls"
    ShowMessage = MessageBoxW(Application.Hwnd, StrPtr(text), StrPtr(caption), style)
End Function
