"""The lecturer's pages: the teaching plan, the TD sheets, the exams and the TP."""
