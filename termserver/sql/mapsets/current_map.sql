-- Each map set as it stands: a row for each target of a local code, or one with a null concept where it has none.
-- Only `auto` and `reviewed` rows have a concept, so a join can never pick up unreviewed doubt.
create or replace view termserver_mapsets.current_map as
select m.name as mapset,
       e.source_code,
       e.source_text,
       nullif(e.scope, '') as scope,
       e.frequency,
       e.status,
       case e.status when 'auto' then 'equivalent' when 'reviewed' then d.verdict end as relation,
       target.code as concept_code,
       target.name as concept_name,
       cardinality(e.targets) as target_count,
       case when e.status = 'auto' then e.confidence end as confidence,
       e.flags,
       d.reviewer,
       d.decided_at,
       d.comment,
       nullif(d.source_code, e.source_code) as reused_from,
       m.release,
       e.previous as previous_codes,
       e.proposal as proposed_codes
from termserver_mapsets.mapset m
join termserver_mapsets.entry e on e.mapset_id = m.id
left join termserver_mapsets.decision d on d.id = e.decision_id
left join unnest(e.targets, e.target_names) as target (code, name) on true
where not e.is_superseded;
