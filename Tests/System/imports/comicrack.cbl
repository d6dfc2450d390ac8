<?xml version="1.0"?>
<ReadingList><Name>Event</Name><Books><Book Series="Night Owl" Number="1.MU" Volume="2019" Year="2020"><Database Name="cv" Series="1" Issue="2"/></Book>
<Book Series="Night Owl" Number="2" Volume="2019" Year="2020"/></Books></ReadingList>
