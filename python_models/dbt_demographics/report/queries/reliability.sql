select calibration.* from demographics__calibration as calibration
semi join (select * from demographics__metrics where is_published) as published using (method, attribute)
inner join (select distinct attribute, class, class_order from demographics__audience) using (attribute, class)
order by class_order, bin
